// A Result as a record keeps it. It belongs to no student, since equal files share it, and its
// score is the share of its cases that passed, since points may change.
#pragma once

#include "base/json.h"
#include "judge/result.h"

cJSON *stored_result_write(const Result *result);
Result *stored_result_read(const cJSON *object);

// A result that no run stands behind. `why` becomes its finding, and may be NULL.
Result *result_without_run(Verdict verdict, const char *why);
