// PoCL parses some 10,000 declarations of built-ins for every program, which is most of a build.
// This cuts its header down to those that one source names.
#pragma once

#include <glib.h>

typedef struct PoclHeader PoclHeader;

// Reads the header of the PoCL that is installed under `prefix`. NULL when there is none.
PoclHeader *pocl_header_read(const char *prefix);
// The declarations that `source` needs, followed by `source`.
char *pocl_header_prepend(const PoclHeader *header, const char *source);
// The build options that make PoCL skip its own copy of the header.
const char *pocl_header_options(const PoclHeader *header);
