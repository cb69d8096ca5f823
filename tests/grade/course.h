// A small bank in ./bank, and students' work on it.
//
// arith/twice (2 points), arith/negate, arith/square (3) and other/twice map each of n numbers.
// Each has the visible cases "whole" and "by hand", and the hidden "ragged secret" and "large".
// quiz/sum has the answer b, and quiz/own has variants.
#pragma once

#include "support/harness.h"

void put_bank(void);

// A kernel whose body is `statement`, on line 4, with `i` the work-item. It is interned.
const char *kernel(const char *statement);
#define TWICE kernel("if (i < n) out[i] = 2 * in[i];")
#define NEGATE kernel("if (i < n) out[i] = -in[i];")
#define UNGUARDED kernel("out[i] = 2 * in[i];")
// Only the hidden case "ragged secret" has this size.
#define HIDDEN_SIZE "37"

#define GRADE(...) GPUQUIZ("grade", "--bank", "bank", __VA_ARGS__)
// A shell command that must succeed.
void shell(const char *command);
void assert_file_has(const char *path, const char *part);

// In what `grade --json` printed. NULL when there is none.
const cJSON *submission_named(const Outcome *outcome, const char *name);
const cJSON *result_of(const Outcome *outcome, const char *name, const char *id);
const char *verdict_of(const Outcome *outcome, const char *name, const char *id);
// Why that student's file was not graded.
const char *why_unmatched(const Outcome *outcome, const char *name, const char *file);
