// Judges a kernel. docs/verdicts.md gives the rules.
#pragma once

#include "judge/key.h"
#include "judge/result.h"

// `file` is the name that findings show. NULL, with `error`, only when the bank is at fault.
Result *judge_source(AnswerKey *key, const char *file, const char *source, GError **error);
// Bytes that are not text, or too many, are a `build-error`.
Result *judge_bytes(AnswerKey *key, const char *file, GBytes *bytes, GError **error);
// A file that is not there is `missing`.
Result *judge_file(AnswerKey *key, const char *path, GError **error);

// Whether every case would pass a kernel that does nothing, or one that only writes zeros.
bool key_accepts_idle_kernel(AnswerKey *key, bool writes_zeros);
// The first case in which the reference's output changes when inexact operations err, or NULL.
const Case *key_inexact_case(AnswerKey *key);
// The name of a case that the reference fails when its floats round another way, or NULL. Another
// valid order of operations could fail it too.
const char *key_too_tight_case(AnswerKey *key);
