// A worker gets few variables, so a mock driver's file name says how it behaves: a link named
// "fails-at-build.so" fails there, and "dies-at-build.so" aborts there.
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_spared; // the program is gpuquiz's test of the device, and must work

// What follows these two texts in the library's path, or NULL.
static inline const char *named(const char *prefix, const char *step)
{
    char part[64];
    snprintf(part, sizeof part, "/%s%s", prefix, step);
    Dl_info library;
    const char *found = dladdr(&is_spared, &library) ? strstr(library.dli_fname, part) : NULL;
    return found ? found + strlen(part) : NULL;
}

static inline bool fails_at(const char *step)
{
    if (is_spared)
        return false;
    if (named("dies-at-", step))
        abort();
    return named("fails-at-", step) != NULL;
}
