// What the files behind trace.h share.
#pragma once

#include "compile/ir.h"
#include "inspector/checks/trace.h"
#include "inspector/checks/trace_values.h"

// The clock moves on by these. Each lane of an access has a moment of its own.
enum { ACCESS_TICKS = WARP_SIZE, LINE_TICKS = 2 * WARP_SIZE };

typedef struct Steps Steps;

struct Trace {
    Machine *machine;
    const TraceQuestion *question;
    GArray *records;
    Describer describer;
    guint64 clock;
    guint32 launches;     // that have begun
    guint32 group, index; // of the work-item that is asked about; no group outside its launch
    guint32 barriers;     // that its group has passed
    TraceRecord end;      // the answer's last
    Steps *steps;         // NULL unless the question is about one work-item's steps
    TraceRecord cell;     // ASK_WRITERS: it has no region until the cell has been found
    guint8 *sought;       // for each region, whether the cell's name has been looked for there
    GArray *writes;       // a ring of the cell's last
    guint32 *rounds;      // ASK_BRANCH: how often each work-item of the group has decided it
    GHashTable *rows;     // the index of each warp's record for each round, plus one
};

// What one lane read or wrote. `bytes` has none when the access missed its region.
typedef struct {
    const Region *region; // NULL when the address is in none
    Bytes bytes;
    LLVMValueRef site;
    guint64 moment;
    guint32 index; // of the work-item in the running group
    bool writes, by_group;
    bool is_astray; // the address is undefined
} TraceEvent;

// A record that is valid until the next. When the answer is full it goes nowhere.
TraceRecord *trace_add(Trace *trace, TraceRecord record);
TraceItem trace_item(const Trace *trace, guint32 group, guint32 index);
void trace_describe_event(Trace *trace, const TraceEvent *event, TraceRecord *record);

static inline bool trace_is_in_group(const Trace *trace)
{
    return trace->machine->group->id == trace->group;
}

// The lane of the work-item that is asked about, if it is running now.
static inline Lanes trace_own_lane(const Trace *trace)
{
    const Machine *machine = trace->machine;
    return trace_is_in_group(trace) && trace->index - machine->warp->first < WARP_SIZE
               ? machine->lanes & 1U << trace->index % WARP_SIZE
               : 0;
}

static inline bool cell_overlaps(TraceCell cell, const Region *region, gint64 offset, guint64 size)
{
    return region && cell.region == region->number && offset < cell.offset + cell.size &&
           cell.offset < offset + (gint64)size;
}

// Writes one lane of a register into bytes and their states.
void trace_copy_lane(const Register *from, unsigned lane, Part part, guint8 *bytes, guint8 *states);

// trace_steps.c
Steps *steps_new(const Program *program);
void steps_free(Steps *steps);
void steps_note_access(Trace *trace, const TraceEvent *event);
void steps_note_branch(Trace *trace, guint32 line, char outcome);
// While the work-item's group is the running one.
void steps_finish(Trace *trace);

// trace_memory.c: looks for the cell among the buffers, and adds it with its writers.
void writers_begin(Trace *trace);
void writers_end(Trace *trace);
