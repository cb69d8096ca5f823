// A name in an OpenCL C source that some platform defines for itself, or that has letters outside
// ASCII, is changed before any compiler sees it. No message shows the changed name.
#pragma once

#include <glib.h>

// What compilers call the submitted source.
#define SOURCE_NAME "submission.cl"

// The caller frees both results.
char *name_make_portable(const char *name);
// The text with each such name as the source has it.
char *names_restore(const char *text);
