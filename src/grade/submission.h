// What one student handed in, without the files' contents.
#pragma once

#include "grade/codec.h"
#include "grade/record.h"

// A file that was not graded.
typedef struct {
    char *file, *why;
} Stray;

GPtrArray *strays_new(void);
// Beyond a limit, they are only counted.
void strays_add(GPtrArray *strays, const char *file, const char *format, ...) G_GNUC_PRINTF(3, 4);
void code_strays(Codec codec, GPtrArray *strays);

// The work on one exercise.
typedef struct {
    char *id, *file;
    char *digest;    // of the kernel or the answer; NULL when it could not be read
    char *answer;    // to a quiz
    char *origin;    // the class or submission that it was read from, as a whole path; or NULL
    char *key;       // of its verdict in the record
    char *unread;    // why this exercise is held for the instructor, or NULL
    bool is_retried; // the cause is this machine's, so the next run may get further
    // Why it is held after all if it does not pass, or does not build; or NULL.
    char *if_failed, *if_not_built;
    guint64 rank; // while answers compete for a quiz: the greater wins
} Piece;

typedef struct {
    char *name;
    char *id;     // what the download knows the student or the group by, or NULL
    char *source; // "canvas", "moodle", "blackboard" or "d2l"; NULL for a plain folder
    char *alias;  // the name without the prefix that the class shares, as in hw1-alice; or NULL
    char *handle; // name and id: unique in the class
    char *folder; // what its files' paths start from, for a single submission; else NULL
    char *origin; // as a piece has it
    bool late, has_namesake;
    bool has_work;     // beyond starters, on some assigned exercise
    bool is_unclaimed; // it is work that no student could be found for
    char *digest;
    guint64 attempt; // the latest that has a graded file, as an Arrival has it; 0 when not known
    char *variant;   // the id in student.json, or NULL
    char *unread;    // why some of it was not read or placed, or NULL; see submission_held
    GPtrArray *pieces, *strays;
    GPtrArray *notes; // text, for the instructor
} Submission;

Submission *submission_new(void);
void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)
void submission_fields(Codec codec, gpointer submission);

// The name, or the handle if another student has that name too.
const char *submission_label(const Submission *submission);

// Sorts a class by handle, and marks its namesakes.
void submissions_sort(GPtrArray *submissions);

// NULL when there is none.
Piece *submission_piece(const Submission *submission, const char *id);
// Why the instructor must settle this exercise, or NULL. What was not read or placed may be the
// work on any exercise that has no file, so it holds all of those.
const char *submission_held(const Submission *submission, const char *id);
Piece *submission_add_piece(Submission *submission, const char *id, const char *file);

void submission_save(const Submission *submission, Record *record, guint position);
Submission *submission_load(Record *record, guint position);
// Whether they differ in no more than case and accents.
bool names_are_alike(const char *name, const char *other);
// Whether this is its handle, id, alias or name.
bool submission_is_called(const Submission *submission, const char *name);
// The one among the record's first `count` that has this handle, id or name.
Submission *submission_find(Record *record, guint count, const char *name, GError **error);
