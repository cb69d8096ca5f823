// The two files that a work folder holds beside its kernels, and that a grader meets again.
#pragma once

#include "base/json.h"
#include "run/source.h"

#define ANSWERS_FILE "answers.json"
#define STUDENT_FILE "student.json"

// The id that picks a student's variants. The caller frees it.
char *student_from_json(const JsonFile *file, GError **error);
