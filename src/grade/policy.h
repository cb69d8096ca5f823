// What an assignment adds to a score or takes from it, apart from the work: the penalty for being
// late, and each named student's extension and bonus. docs/late.md describes the fields.
#pragma once

#include "bank/reader.h"
#include "grade/codec.h"

enum { DAYS_UNKNOWN = -1, ANY_DAYS = 100000 };

typedef struct {
    char *name;       // as the assignment has it
    double extension; // in days; ANY_DAYS for `true`
    double days_late; // or DAYS_UNKNOWN
    double bonus;
    char *reason; // or NULL
} NamedStudent;

typedef struct {
    double percent, percent_per_day, most_percent;
    char *due;           // as time_read takes it, or NULL
    GPtrArray *students; // NamedStudent
} Policy;

Policy *policy_new(void);
void policy_free(Policy *policy);
void policy_fields(Codec codec, gpointer policy);
// Fills in a new one.
void policy_copy(Policy *policy, const Policy *from);
bool policy_equal(const Policy *a, const Policy *b);
bool policy_has_penalty(const Policy *policy);

// A time such as "2026-10-03 23:59" or "2026-10-03T23:59:30-05:00". One that names no zone is in
// `zone`. NULL when it is no such time, or has no zone while `zone` is NULL.
GDateTime *time_read(const char *text, GTimeZone *zone);

// 0 when `time` is not after `due`.
double days_between(GDateTime *due, GDateTime *time);

// Reads "late" and "students" of an assignment.
void policy_read(Reader *reader, const cJSON *root, Policy *policy);
