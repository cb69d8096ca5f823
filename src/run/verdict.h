// What a run can come to, and the findings that say why.
#pragma once

#include <glib.h>
#include <stdbool.h>

// In order of precedence: where several apply, the first wins.
typedef enum {
    VERDICT_BUILD_ERROR,
    VERDICT_OUT_OF_BOUNDS,
    VERDICT_DIVERGENCE,
    VERDICT_RACE,
    VERDICT_UNINITIALIZED,
    VERDICT_TIMEOUT,
    VERDICT_CRASH,
    VERDICT_WRONG_OUTPUT,
    VERDICT_OVER_BUDGET,
    VERDICT_WRONG_ANSWER,
    VERDICT_MISSING,
    VERDICT_ERROR,
    VERDICT_UNSUPPORTED,
    VERDICT_PASS,
    VERDICT_COUNT
} Verdict;

// Indexed by Verdict, and NULL-terminated.
extern const char *const verdict_names[];

bool verdict_parse(const char *name, Verdict *verdict);
Verdict verdict_first(Verdict a, Verdict b);
// True for `error` and `unsupported`, which say nothing about the student's work.
bool verdict_is_unjudged(Verdict verdict);

// Plain data, so that it crosses from a worker as it is.
typedef struct {
    Verdict verdict;
    guint32 line;       // in the submitted file; 0 when unknown
    guint32 other_line; // the second access of a race, or the other barrier
    bool spans_groups;  // the two accesses of a race are in different work-groups
    char message[1024];
    char advice[256];
} Finding;

GArray *findings_new(void);
// The returned finding is valid until the next addition.
Finding *findings_add(GArray *findings, Verdict verdict, guint32 line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void finding_advise(Finding *finding, const char *advice);
// The first of those with the first verdict. There must be one.
const Finding *findings_first(const GArray *findings);
// Whether one case's findings are better to show than another's: their verdict comes first, or
// their race spans work-groups, so that the barrier which would cure the other is not enough.
bool findings_say_more(const GArray *findings, const GArray *others);
// The first verdict among them; `pass` when there are none.
Verdict findings_verdict(const GArray *findings);
