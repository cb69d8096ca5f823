// Runs independent pieces of work on several threads.
#pragma once

#include <glib.h>

typedef void (*ParallelTask)(guint index, gpointer context);

// `jobs`, or for 0 the number of cores that this process may use.
guint parallel_jobs(guint jobs);

// Calls `task` for each index below `count`, starting them in order, at most `jobs` at a time.
// No `jobs` (0) means one for each core. Returns when all have ended.
void parallel_for(guint count, guint jobs, ParallelTask task, gpointer context);
