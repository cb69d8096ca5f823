// A bank of one exercise, `t/x`, in the folder `bank`. JSON is written with ' for ".
#pragma once

#include "support/harness.h"

#define DEFINITION "bank/exercises/t/x.json"

// The fields of an exercise that doubles `n` ints, and a kernel for it with this body.
#define DOUBLING_BUFFERS                                                                           \
    "'params': {'n': 8}, 'buffers': {'in': {'type': 'int', 'count': 'n', 'random': [1, 99]},"      \
    " 'out': {'type': 'int', 'count': 'n', 'output': true}}"
#define DOUBLING                                                                                   \
    DOUBLING_BUFFERS ", 'launches': [{'kernel': 'k', 'global': ['n'], 'args': ['in', 'out']}]"
#define KERNEL(body)                                                                               \
    "kernel void k(global int *in, global int *out)\n{\n    int i = get_global_id(0);\n" body      \
    "\n}\n"
#define DOUBLES KERNEL("out[i] = 2 * in[i];")

// `fields` follow the required ones. `reference` also serves as the starter.
void put_exercise(const char *fields, const char *reference);

// `check --json` on this source, with one more option or NULL.
Outcome *check_source(const char *source, const char *option);

#define assert_verdict(outcome, wanted) check_verdict(outcome, wanted, G_STRLOC)
void check_verdict(const Outcome *outcome, const char *wanted, const char *place);
// Judges a source and asserts its verdict.
#define assert_judged(source, wanted) check_judged(source, wanted, G_STRLOC)
void check_judged(const char *source, const char *wanted, const char *place);

// 64 random bits from the test's seed, with more edge values than chance would give.
guint64 random_bits(void);

#define CUDA_KERNEL(body)                                                                          \
    "__global__ void k(int *in, int *out)\n{\n"                                                    \
    "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n" body "\n}\n"
#define CUDA_DOUBLES CUDA_KERNEL("out[i] = 2 * in[i];")
