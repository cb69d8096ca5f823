// Turns clang's errors into findings, each with advice where the error is a common one.
#pragma once

#include "compile/clang.h"
#include "run/verdict.h"

#define RETYPE_ADVICE "Retype the line: documents and web pages change quotes and minus signs."

// In a list that ends with NULLs, the first pattern that matches the compiler's message wins.
typedef struct {
    const char *pattern, *text;
} Advice;

typedef struct {
    const Advice *advice;
    GArray *findings;
    bool awaits_line; // the last error lies in a header, and one of its notes may give a line
} Diagnostics;

// A ClangJob's `on_diagnostic`, with a Diagnostics as its context.
void diagnostics_add(void *context, bool is_note, unsigned line, const char *message);
