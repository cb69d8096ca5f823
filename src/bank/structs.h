// The structs that a definition declares, as types for its buffers and arguments.
#pragma once

#include "bank/reader.h"

// A list of Type. `node` may be NULL.
GArray *read_structs(Reader *reader, const cJSON *node);
// A scalar, a vector or one of `structs`.
bool find_type(const GArray *structs, const char *name, Type *type);
// As reader_unknown, with the structs' names beside the `known` ones.
void report_unknown_type(Reader *reader, const cJSON *node, const char *what, const char *name,
                         const char *const *known, const GArray *structs);
// The fields' names. The caller frees the list, but not the names.
const char **field_names(Type type);
