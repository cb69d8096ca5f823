// Picks one file for each exercise of a submission, or holds the exercise for the instructor.
#pragma once

#include "grade/owner.h"
#include "grade/submission.h"
#include "run/source.h"

// A file that is for one exercise, or that is answers.json or student.json.
typedef struct {
    const char *id, *file;
    const char *member;          // the class's own name for it
    const char *digest, *unread; // one of them is NULL
    Arrival arrival;
    guint64 rank;                   // how well its name fits; 0 when its exercise was guessed
    bool is_starter;                // it has nothing of the student's
    const SourceLanguage *language; // that its name says, or NULL
    bool is_refused;                // the exercise or the assignment does not take that language
    bool is_chosen;                 // by the instructor
    bool is_retried, may_be_garbled;
    bool is_preferred; // set by choice_decide
} Candidate;

// Each also holds all that the one before it holds.
typedef enum {
    DOUBT_FILE,    // some file: holds an exercise that has only a starter, or no file
    DOUBT_KERNEL,  // a kernel: and one whose file is from an earlier attempt
    DOUBT_ARCHIVE, // an archive: and one whose file is an earlier upload, or lies in that archive
    DOUBT_OWNER,   // whose work it is: holds everything
} DoubtKind;

// Something that was not read or placed, and may be the work on an exercise.
typedef struct {
    DoubtKind kind;
    const char *id; // NULL for every exercise
    const char *file, *why;
    Arrival arrival;
} Doubt;

typedef struct FileChoice FileChoice;

FileChoice *choice_new(void);
void choice_free(FileChoice *choice);
// Both copy what they need, except the id.
void choice_add_candidate(FileChoice *choice, Candidate candidate);
void choice_add_doubt(FileChoice *choice, Doubt doubt);
// Between work in two languages, that of the student's work folder is graded.
void choice_prefer(FileChoice *choice, const SourceLanguage *language);
// With `is_own`, starters and empty files do not count.
bool choice_has_candidates(const FileChoice *choice, bool is_own);

// Gives the submission its pieces, and reports the files that lost as strays.
void choice_decide(FileChoice *choice, Submission *submission);
