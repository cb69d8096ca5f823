// Rewrites preprocessed source so that it means the same to every compiler. Names that only some
// platforms define are renamed, and what cannot be made portable is refused.
#pragma once

#include "run/verdict.h"

#define RENAMED_PREFIX "renamed_by_gpuquiz"

// NULL, with one `build-error` finding, when the source is refused.
char *portable_source(const char *expanded, GArray *findings);
