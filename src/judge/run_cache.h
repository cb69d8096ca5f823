// Runs of the bank's own kernels, kept between commands.
#pragma once

#include "judge/program.h"

// A hash of all that the run depends on, or NULL when it is too large to keep.
char *run_cache_key(const Judge *judge, const char *source, guint32 language, const char *defines,
                    const Plan *plan, const Target *target);
Run *run_cache_get(const char *key);
// Leaves out a run that failed for reasons that may pass.
void run_cache_put(const char *key, const Run *run);
