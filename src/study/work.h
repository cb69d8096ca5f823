// A student's work folder: ID.cl for each code exercise, answers.json for the quizzes, and
// student.json, whose id picks the quizzes' variants.
#pragma once

#include "base/json.h"

typedef struct {
    char *root;
    char *student;       // NULL when there is no student.json
    bool is_initialised; // it has a student.json
} Work;

// With no `folder`: the nearest folder, from the current one upwards, that has a student.json, and
// else the current one.
Work *work_open(const char *folder, GError **error);
void work_free(Work *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Work, work_free)

// The caller frees it.
char *work_kernel_path(const Work *work, const char *id);

// Ids to answers as typed. Empty when there is no answers.json.
GHashTable *work_answers(const Work *work, GError **error);
// Keeps every other answer, also when another terminal records one at the same moment.
bool work_record_answer(const Work *work, const char *id, const char *given, GError **error);

// The same two files, as a grader meets them.
GHashTable *answers_from_json(const JsonFile *file, GError **error);
char *student_from_json(const JsonFile *file, GError **error);
