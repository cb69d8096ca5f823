// A student's work folder: ID.cl or ID.cu for each code exercise, answers.json for the quizzes, and
// student.json, whose id picks the quizzes' variants. docs/studying.md describes the files.
#pragma once

#include "bank/exercise.h"

#define USUAL_WORK_FOLDER "gpuquiz-work"

typedef struct {
    char *root;
    char *student;                  // NULL when there is no student.json
    char *bank;                     // the bank that it was made from; NULL for the stock bank
    const SourceLanguage *language; // the student's choice, or NULL
    char *track;                    // likewise
    bool is_initialised;            // it has a student.json
} Work;

// With no `folder`: the nearest folder, from the current one upwards, that has a student.json; else
// the usual folder if it is in the current one; else the current one.
Work *work_open(const char *folder, GError **error);
void work_free(Work *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Work, work_free)

// The caller frees these.
char *work_path(const Work *work, const char *name);
char *work_form_path(const Work *work, const char *id, const SourceLanguage *language);
// In the exercise's language. Where no student.json says which is meant, the one that is there.
char *work_kernel_path(const Work *work, const Exercise *exercise);

// Held while a file of the folder is read and rewritten, so that two terminals take turns.
typedef int WorkLock;
enum { NO_WORK_LOCK = -1 };
WorkLock work_lock(const Work *work);
void work_unlock(WorkLock lock);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(WorkLock, work_unlock, NO_WORK_LOCK)

// Ids to answers as typed. Empty when there is no answers.json.
GHashTable *work_answers(const Work *work, GError **error);
// Keeps every other answer. A NULL `given` withdraws this one.
bool work_record_answer(const Work *work, const char *id, const char *given, GError **error);
