// Questions about a run under the inspector, and their answers.
//
// Nothing is recorded in advance. The inspector is deterministic, so each question runs the kernel
// again and keeps only what was asked for. Memory therefore does not grow with the run.
//
// A *step* is one work-item's stay on one line; its first is number 1. A *moment* is a time on one
// clock that all work-items share, and is the same in every run of one build and schedule.
#pragma once

#include "run/type.h"

typedef struct {
    guint32 launch;
    guint32 ids[3]; // global
} TraceItem;

// Moment 0 is none.
typedef struct {
    TraceItem item;
    guint64 moment;
} TraceTime;

// Bytes of a buffer or of a variable in memory. Region 0 is none.
typedef struct {
    guint32 region, size;
    gint64 offset;
} TraceCell;

typedef enum {
    ASK_NOTHING,
    // A FINDING for each, and after it an OTHER if it has a second place: the other work-item
    // of a race or a divergence, or the use of an undefined value.
    ASK_FINDINGS,
    // An END whose step is the item's last up to `moment`. If any is on `line`, and either
    // touches `cell` or is at most the `first`th visit there, it is the last of those.
    ASK_PLACE,
    // `count` STEPs from the `first`, each with its READs, WRITEs, BRANCHes and VARIABLEs.
    ASK_STEPS,
    // The CELL as it began, its last `count` WRITEs before `moment`, and an END that counts all.
    ASK_WRITERS,
    // For `count` rounds from the `first`, a BRANCH for each warp of the item's group at `line`,
    // and an END that counts the rounds.
    ASK_BRANCH,
    // `count` BARRIERs of the item's group from the `first`, each with the CELLs of local memory,
    // and an END that counts all.
    ASK_BARRIERS,
} TraceQuestionKind;

// The records suffice for local memory as bytes, at two barriers.
enum { MOST_TRACED_LINES = 4096, MOST_TRACE_RECORDS = 100000 };
#define END_OF_RUN G_MAXUINT64

typedef struct {
    TraceQuestionKind kind;
    TraceItem item;
    guint64 moment, first, count;
    guint32 line;
    TraceCell cell;
    char cell_name[2 * NAME_SIZE]; // in place of `cell`, such as "tile[2][3]"
    bool with_variables;
    bool in_hex, unsigned_in_hex;
    // A bit for each line with a statement such as `break`. A jump elsewhere is no step.
    guint8 jump_lines[MOST_TRACED_LINES / 8];
} TraceQuestion;

typedef enum {
    RECORD_LAUNCH,   // begins each answer that is about a work-item
    RECORD_FINDING,  // `number` is its verdict; it has a `cell` but no moment if found at the end,
                     // and `is_marked` if it is a race between work-groups
    RECORD_OTHER,    // as its FINDING, but for the work-item
    RECORD_STEP,     // `number` counts its visits to the line; in a helper, `name` is the helper's
    RECORD_READ,     // a variable in a register has no cell, and `step` is where it was assigned
    RECORD_WRITE,    // `is_marked` for a helper's argument, or among writers an async copy
    RECORD_BRANCH,   // `number` counts the rounds; for a warp, `value` has a letter for each lane
    RECORD_VARIABLE, // after the step
    RECORD_BARRIER,  // `number` counts them; line 0 is the work-group's end
    RECORD_CELL,     // at a barrier, `name` is a row's and `number` the index; a scalar `is_marked`
    RECORD_END,      // `is_marked` when the run was stopped before the work-item's end
    RECORD_KINDS
} TraceRecordKind;

// What a lane made of a branch. The ways out of a `switch` are '1' to '9', then '+'.
enum { LANE_TRUE = 'T', LANE_FALSE = 'f', LANE_DEFAULT = 'd', LANE_ABSENT = '.' };

typedef struct {
    TraceRecordKind kind;
    guint32 line;
    guint32 call_line, barriers; // of a step: the kernel's call of the helper; how many are behind
    bool is_marked, is_undefined;
    TraceItem item;
    guint32 group_size[3]; // of a LAUNCH or a WRITE
    guint64 moment, step, number;
    TraceCell cell;
    char name[NAME_SIZE], type[NAME_SIZE], value[3 * NAME_SIZE];
} TraceRecord;

static inline GArray *trace_records_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(TraceRecord));
}

static inline TraceRecord *trace_record(const GArray *records, guint index)
{
    return &g_array_index(records, TraceRecord, index);
}
