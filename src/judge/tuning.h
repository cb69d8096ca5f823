// What a submission chooses for itself: the values of tunable params, and its own plan.
#pragma once

#include "judge/key.h"
#include "judge/result.h"

// The key's cases for this seed, as the source's `// tune NAME = VALUE` lines and its plan make
// them. NULL when there are findings already, or with one when the source oversteps.
GPtrArray *cases_for_source(const AnswerKey *key, guint64 seed, const char *source,
                            GArray *findings);
// Says so where the result's plan was not used, or did not fit a hidden case. `cases` may be NULL.
void note_plan(const Exercise *exercise, const GPtrArray *cases, Result *result);
// The source with this value in place of its own. Its lines keep their numbers.
char *source_tuned(const char *source, const Tunable *tunable, gint64 value);
