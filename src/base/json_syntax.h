// Checks text against JSON's grammar, naming the slips that people make by hand.
#pragma once

#include <glib.h>

// Appends the offset of each value, in order, to `offsets` (of guint32). Returns NULL for valid
// text, else the cause, with its place in `fault_offset`.
const char *json_syntax_check(const char *text, GArray *offsets, size_t *fault_offset);
