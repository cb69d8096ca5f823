// Turns a compiler's log into findings, each with advice where the error is a common one.
#pragma once

#include "run/verdict.h"

// `compiled` is the text that the compiler was given. Returns false when the log blames nothing in
// the submitted source.
bool diagnostics_read(const char *log, const char *compiled, GArray *findings);
