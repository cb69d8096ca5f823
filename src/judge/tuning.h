// Launch sizes that a submission chooses for itself, within the exercise's bounds.
#pragma once

#include "judge/key.h"

// The params that the source sets with `// tune NAME = VALUE`. NULL when it sets none, or with a
// finding when it oversteps.
Params *read_tuning(const Exercise *exercise, const char *source, GArray *findings);
// The key's cases under that tuning, or NULL with a finding when they cannot run so.
GPtrArray *tuned_cases(const AnswerKey *key, Params *tuning, GArray *findings);
