// Asks the questions of run/trace.h about one program on one case, and knows where a student should
// start to look. It prints nothing.
#pragma once

#include "judge/compare.h"
#include "judge/program.h"

// One step of one work-item.
typedef struct {
    TraceItem item;
    guint32 group_size[3];
    guint64 step, step_count; // both are 0 if the work-item never ran
    bool is_cut;              // the run was stopped before its work-group had ended
} TracePlace;

// How the start was chosen.
typedef enum {
    START_AT_FIRST_ITEM, // nothing points anywhere
    START_AT_FINDING,
    START_AT_WRITER, // the last of the wrong cell
    START_AT_GUESS,  // nothing wrote the wrong cell, so it is the work-item of the same index
} StartReason;

typedef struct {
    Program *program;
    const char *source;
    const Case *test;
    const GPtrArray *starts;
    Target target;
    TraceQuestion settings; // what all questions have in common

    GArray *findings; // the one that the trace starts from, if there is any
    StartReason reason;
    TracePlace start, other; // `other` has no step unless the finding has a second place
    char *wrong_cell;        // as the trace names it, or NULL
    guint64 write_count;     // of that cell
    GArray *failure;         // the findings of the first question that got no answer
} Tracer;

// It borrows all of these. `target` has the inspector's settings.
Tracer *tracer_new(Program *program, const char *source, const Case *test, const GPtrArray *starts,
                   Target target);
void tracer_free(Tracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracer, tracer_free)

// Finds the start: the first of `findings`, or else the mismatch's first cell. Each may be NULL.
void tracer_begin(Tracer *tracer, const GArray *findings, const Mismatch *mismatch);

// TraceRecords, of which the last is always an END.
GArray *tracer_ask(Tracer *tracer, TraceQuestion question);
// The first record of this kind, or NULL.
const TraceRecord *trace_find(const GArray *records, TraceRecordKind kind);
// The answer to an ASK_PLACE.
TracePlace tracer_place(Tracer *tracer, TraceQuestion question);
// The work-item's first step.
TracePlace tracer_first_place(Tracer *tracer, TraceItem item);
// The step that made a WRITE.
TracePlace tracer_place_of_write(Tracer *tracer, const TraceRecord *write);
GArray *tracer_steps(Tracer *tracer, TraceItem item, guint64 first, guint64 count,
                     bool with_variables);
// NULL when the records lack this step.
const TraceRecord *trace_find_step(const GArray *records, guint64 step);
// The records that belong to a STEP.
#define FOR_EACH_EVENT(event, step)                                                                \
    for (const TraceRecord *event = (step) + 1;                                                    \
         (event)->kind != RECORD_STEP && (event)->kind != RECORD_END; (event)++)

// The last `count` writes of a cell before `moment`. `item` says whose local or private memory is
// meant. NULL, with `error`, when there is no such cell.
GArray *tracer_writers(Tracer *tracer, TraceItem item, const char *cell, guint64 moment,
                       guint64 count, GError **error);
bool trace_is_same_item(TraceItem a, TraceItem b);
const PlanLaunch *tracer_launch(const Tracer *tracer, guint32 index);
// Reads global ids such as "5" or "3,2" into `item`, whose launch is set already.
bool tracer_read_item(const Tracer *tracer, const char *text, TraceItem *item, GError **error);
