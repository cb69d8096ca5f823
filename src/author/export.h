// Quizzes with their variants solved, for a system that runs no kernels.
#pragma once

#include "judge/question.h"

enum { MOST_VARIANTS = 1000 };

typedef struct {
    Exercise *exercise;
    GPtrArray *variants; // solved Questions, no two alike, with equally many choices
} SolvedQuiz;

// A SolvedQuiz for each quiz among `ids`, after verifying it. It has `count` variants, or as many
// as there are. The judge's seed picks them.
GPtrArray *solve_quizzes(const Judge *judge, const Bank *bank, const GPtrArray *ids, guint count,
                         guint jobs, GError **error);
