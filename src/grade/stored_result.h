// A Result as a record keeps it. It belongs to no student, since equal files share it, and its
// score is the share of its cases that passed, since points may change.
#pragma once

#include "grade/record.h"
#include "judge/result.h"

cJSON *stored_result_write(const Result *result);
Result *stored_result_read(const cJSON *object);
// Adds a case's counts, for a record or a report. They go by name, so that new kinds can be added:
// a kind that a stored result lacks reads as 0.
void counts_write(cJSON *object, const char *name, const guint64 counts[COUNT_KINDS]);

// In the table that its verdict calls for.
void stored_result_save(Record *record, const char *key, const cJSON *stored);
// NULL when there is none.
cJSON *stored_result_load(Record *record, const char *key);

// A result that no run stands behind. `why` becomes its finding, and may be NULL.
Result *result_without_run(Verdict verdict, const char *why);
