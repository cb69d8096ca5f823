// Small banks, written into the current folder. JSON is quoted with ', as for put_json.
#pragma once

#include "support/harness.h"

// A kernel `k` over `in`, `out` and `n`, with its id in `i`.
#define KERNEL_OF(type, body)                                                                      \
    "kernel void k(global const " type " *in, global " type " *out, int n)\n{\n"                   \
    "    int i = get_global_id(0);\n    " body "\n}\n"
#define KERNEL(body) KERNEL_OF("int", body)
#define DOUBLES KERNEL("if (i < n) out[i] = 2 * in[i];")

#define BUFFERS_OF(type, in, out)                                                                  \
    "'buffers': {'in': {'type': '" type "', 'count': 'n', " in "}, 'out': {'type': '" type         \
    "', 'count': 'n'" out "}}"
#define BUFFERS BUFFERS_OF("int", "'random': [1, 99]", ", 'output': true")
#define QUIZ_BUFFERS BUFFERS_OF("int", "'values': [1, 2, 3]", "")

// FOLDER/ID + SUFFIX. Nothing is written for NULL text.
void put_part(const char *folder, const char *id, const char *suffix, const char *text);

// `fields` must hold the buffers. The definition launches `k` on n = 3 elements, in groups of
// wg = 4. The starter does nothing.
void put_code(const char *id, const char *fields, const char *reference);
// The same launch, on exactly n work-items. It asks for `out`.
void put_prediction(const char *id, const char *fields, const char *kernel);
// Claim 1 is true, and claim 2 is false. `fields` ends with a comma, or is empty.
void put_statements(const char *id, const char *fields);

// The entry of a list whose "id" is this.
const cJSON *entry_with_id(const cJSON *list, const char *id);
