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
    GPtrArray *students; // NamedStudent
} Policy;

Policy *policy_new(void);
void policy_free(Policy *policy);
void policy_fields(Codec codec, gpointer policy);
// Fills in a new one.
void policy_copy(Policy *policy, const Policy *from);
bool policy_equal(const Policy *a, const Policy *b);

// Reads "late" and "students" of an assignment.
void policy_read(Reader *reader, const cJSON *root, Policy *policy);
