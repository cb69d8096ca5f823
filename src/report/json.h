// Results as JSON. docs/commands.md lists the fields.
#pragma once

#include "base/json.h"
#include "judge/result.h"

// An object that holds "format": 1.
cJSON *report_json_new(void);
// Adds "device", "seed", "score", "max_score" and "results" for these Results.
void report_json_add_results(cJSON *object, const GPtrArray *results, const char *device,
                             guint64 seed);
void report_json_add_findings(cJSON *object, const GArray *findings, const char *file);
void report_json_add_case(cJSON *entry, const CaseResult *test);
// Writes it to standard output.
void report_json_print(const cJSON *root);
// The same on one line, and at once.
void report_json_print_line(const cJSON *root);
