// The headers that a CUDA source can include: gpuquiz's own, and the host's C and C++ libraries.
//
// When gpuquiz is built, precompile.c gathers them all into one file, and precompiles two sets of
// them. A source is compiled against these alone. So it can read no other file, it means the same
// on a machine that has no C++ library, and clang need not parse <iostream> at each save.
#pragma once

#include <glib.h>

// Every header lies below this folder, which exists only in memory.
#define CUDA_FOLDER "/gpuquiz"

// For each header its path, its size in digits and its text, with a NUL after each of the three.
#define CUDA_HEADERS_FILE "gpuquiz-cuda-headers"

typedef enum {
    PRELUDE_CORE,    // what nvcc gives every source
    PRELUDE_LIBRARY, // and the C++ headers that host code uses most
    PRELUDE_COUNT
} Prelude;

// The file that holds each, precompiled.
extern const char *const cuda_prelude_files[PRELUDE_COUNT];
// The C++ headers of PRELUDE_LIBRARY, with a bar between them.
extern const char cuda_library_headers[];

// Clang's arguments: those of every CUDA job, and then `more`. The host's headers are sought below
// `root`.
GStrv cuda_arguments(const char *root, const char *const *more);
