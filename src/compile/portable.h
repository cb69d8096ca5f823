// Writes a preprocessed source so that it means the same to every compiler. Names that only some
// platforms define are renamed, and what cannot be made portable is refused.
#pragma once

#include "compile/clang.h"
#include "run/verdict.h"

// NULL, with `build-error` findings, when the source is refused.
char *portable_source(const ClangJob *job, GArray *findings);
