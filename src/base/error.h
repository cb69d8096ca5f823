// The two ways a command can fail before it has a verdict. A code is also the exit status.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    FAILURE_USAGE = 2,   // wrong usage or a faulty bank
    FAILURE_MACHINE = 3, // this machine could not judge
} Failure;

#define FAILURE_DOMAIN g_quark_from_static_string("gpuquiz")

// Sets `error` and returns false, so that a caller can `return fail(...)`.
bool fail(GError **error, Failure failure, const char *format, ...) G_GNUC_PRINTF(3, 4);
