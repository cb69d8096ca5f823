// Scores that an instructor has set. They are kept by student and exercise, apart from any run.
#pragma once

#include "grade/submission.h"

typedef struct {
    char *id, *reason, *date;
    double score;
    char *digest; // of the work at the time; NULL when there was none
} Override;

void override_fields(Codec codec, gpointer override);

// The student's Overrides.
GPtrArray *overrides_load(Record *record, const Submission *submission);
// NULL when there is none.
Override *overrides_find(const GPtrArray *overrides, const char *id);

// For a student who has gained an id, under which overrides are kept from then on.
void overrides_move(Record *record, const Submission *from, const Submission *to);

bool override_set(Record *record, const Submission *submission, const char *id, double score,
                  const char *reason, GError **error);
bool override_remove(Record *record, const Submission *submission, const char *id, GError **error);
