// Picks the case of an exercise that a trace should show. Hidden cases are never run.
#pragma once

#include "judge/key.h"
#include "judge/tracer.h"

typedef struct {
    Source *source;
    Program *program;
    GPtrArray *cases;
    Tracer *tracer;
    GArray *refusal; // with no tracer, the findings that say why, such as a build error
} TracedCase;

// The visible case whose fault `check` would report, in the schedule that showed it, or else
// the first of them. With a `name` it is that one. NULL when there is none, or the bank is at
// fault.
TracedCase *traced_case_new(AnswerKey *key, const char *path, const char *name, GError **error);
void traced_case_free(TracedCase *traced);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TracedCase, traced_case_free)
