// Finds the servers and children that a test has caused.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Gives the running test a folder for temporary files of its own, and sets GPUQUIZ_KEEP_WARM.
void use_own_servers(const char *idle_seconds);

// The sorted pids (as int) of the servers that use that folder, and of their children.
GArray *find_workers(void);
guint count_workers(void);

// Waits until there are this many, and fails the test if that takes half a minute.
void await_workers(guint count);
void assert_nothing_is_left(void);
