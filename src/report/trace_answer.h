// A trace without a terminal: one question, and its answer as text or JSON.
#pragma once

#include "judge/tracer.h"

typedef enum { TOPIC_STEPS, TOPIC_CELL, TOPIC_BRANCH, TOPIC_BARRIERS } TraceTopic;

typedef struct {
    TraceTopic topic;
    const char *path;
    TracePlace place;
    bool is_start;       // `place` is the tracer's own, not one that the student chose
    guint64 first, last; // of the steps, rounds or barriers; 0 for the usual choice
    const char *cell;
    guint64 before; // the step of `place` that a cell's writers must precede, or 0
    guint32 line;
} TraceRequest;

bool print_trace(Tracer *tracer, const TraceRequest *request, bool as_json, GError **error);

// trace_json.c: each adds the answer to the question of its name.
typedef struct cJSON cJSON;
cJSON *trace_json_new(const Tracer *tracer, const char *path);
// Adds an object that has "steps", for trace_json_add_steps.
cJSON *trace_json_add_place(cJSON *root, const char *name, const Tracer *tracer,
                            const TracePlace *place);
void trace_json_add_steps(cJSON *place, const GArray *records);
void trace_json_add_writers(cJSON *root, const Tracer *tracer, const GArray *records);
void trace_json_add_branch(cJSON *root, const Tracer *tracer, const GArray *records);
void trace_json_add_barrier(cJSON *root, const GArray *records, guint64 number);
