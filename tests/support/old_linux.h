// Makes this process and its descendants see Linux 4.14, which Gradescope's hosts are reported to
// run: every later system call fails with ENOSYS. It cannot be undone, so call it in a child.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The argument is unused, and lets this be a GSpawnChildSetupFunc.
void pretend_old_linux(gpointer unused);

// Only root can confine workers there. For any other user, this skips the running test.
bool is_root_or_skip(void);
