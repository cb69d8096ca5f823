// Quizzes as Moodle XML: a category for each, which holds its variants.
#pragma once

#include "author/export.h"

// `quizzes` are SolvedQuizzes. The caller frees it.
char *moodle_xml(const GPtrArray *quizzes);
