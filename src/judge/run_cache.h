// Runs of the bank's own kernels, kept between commands.
#pragma once

#include "judge/program.h"

// A hash of all that the run depends on.
char *run_cache_key(const Judge *judge, const char *source, guint32 language, const char *defines,
                    const Plan *plan, const Target *target);
Run *run_cache_get(const char *key, const Plan *plan);
// Leaves out a run that failed for reasons that may pass, such as a time limit in seconds. A buffer
// that is the plan's own GBytes takes no room.
void run_cache_put(const char *key, const Run *run, const Plan *plan);
