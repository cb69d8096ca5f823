// Turns accesses into events for the work-item that is followed, and finds the writers of a cell.
#include "inspector/checks/trace_state.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/atomics.h"

#include <string.h>

void trace_copy_lane(const Register *from, unsigned lane, Part part, guint8 *bytes, guint8 *states)
{
    const guint32 size = scalar_bytes(part.type);
    const guint64 bits = lane_get(from, lane, size > 4);
    memcpy(bytes + part.offset, &bits, size);
    memset(states + part.offset, origin_in_lane(from, lane), size);
}

void trace_describe_event(Trace *trace, const TraceEvent *event, TraceRecord *record)
{
    *record = (TraceRecord){event->writes ? RECORD_WRITE : RECORD_READ,
                            line_of(event->site),
                            .is_marked = event->by_group,
                            .item = trace_item(trace, trace->machine->group->id, event->index),
                            .moment = event->moment,
                            .name = "(no buffer)"};
    memcpy(record->group_size, trace->machine->launch.group_size, sizeof record->group_size);
    if (event->region)
        describe_memory(&trace->describer, event->region, event->bytes, record);
    if (event->bytes.bytes)
        return;
    record->is_undefined = true;
    g_strlcpy(record->value, event->is_astray ? "(the index is undefined)" : "(out of bounds)",
              sizeof record->value);
    if (event->is_astray && strchr(record->name, '['))
        g_strlcpy(strchr(record->name, '['), "[?]",
                  sizeof record->name - strcspn(record->name, "["));
    record->cell = (TraceCell){0};
}

// Whether the region is the one of that number which the question means. Each work-group has its
// own local memory, and each work-item its own private memory.
static bool is_in_view(const Trace *trace, const Region *region)
{
    return region->space == SPACE_GLOBAL || trace_is_in_group(trace);
}

static void look_for_cell(Trace *trace, const Region *region)
{
    const TraceQuestion *question = trace->question;
    if (trace->cell.cell.region || trace->sought[region->number] || !is_in_view(trace, region))
        return;
    trace->sought[region->number] = true;
    const TraceCell cell = *question->cell_name
                               ? find_cell(&trace->describer, region, question->cell_name)
                               : question->cell;
    if (cell.region != region->number || cell.offset < 0 ||
        (guint64)cell.offset + cell.size > region->size)
        return;
    // Only global memory has a start, and it is searched before the kernel runs.
    const Bytes bytes = region->space == SPACE_GLOBAL
                            ? region_bytes(region, 0, cell.offset, cell.size)
                            : (Bytes){cell.offset, cell.size};
    trace->cell = (TraceRecord){RECORD_CELL, .is_marked = region->space != SPACE_GLOBAL};
    describe_memory(&trace->describer, region, bytes, &trace->cell);
}

void writers_begin(Trace *trace)
{
    for (guint32 number = 1; number < trace->machine->region_count; number++)
        if (trace->machine->regions[number])
            look_for_cell(trace, trace->machine->regions[number]);
}

void writers_end(Trace *trace)
{
    if (trace->cell.cell.region)
        trace_add(trace, trace->cell);
    const guint kept = trace->writes->len;
    for (guint64 i = trace->end.number - kept; i < trace->end.number; i++)
        trace_add(trace, *trace_record(trace->writes, (guint)(i % trace->question->count)));
}

static bool is_wanted(Trace *trace, const TraceEvent *event)
{
    const Region *region = event->region;
    if (trace->steps)
        return !event->by_group;
    if (!region)
        return false;
    look_for_cell(trace, region);
    return event->writes && event->moment < trace->question->moment && !event->is_astray &&
           cell_overlaps(trace->cell.cell, region, event->bytes.offset, event->bytes.size) &&
           is_in_view(trace, region) && (!region->stride || event->index == trace->index);
}

static void note(Trace *trace, const TraceEvent *event)
{
    if (trace->steps) {
        steps_note_access(trace, event);
        return;
    }
    const guint place = (guint)(trace->end.number++ % trace->question->count);
    g_array_set_size(trace->writes, MAX(trace->writes->len, place + 1));
    trace_describe_event(trace, event, trace_record(trace->writes, place));
}

// Moves the clock, and returns those of the lanes that may matter.
static Lanes begin_access(Trace *trace, Lanes lanes, bool writes)
{
    trace->clock += ACCESS_TICKS;
    if (trace->question->kind != ASK_WRITERS)
        return trace->steps ? lanes & trace_own_lane(trace) : 0;
    trace->machine->stopped |= trace->clock > trace->question->moment;
    return writes || !trace->cell.cell.region ? lanes : 0;
}

// It has no bytes yet.
static TraceEvent event_at(Trace *trace, const Op *op, unsigned lane, guint32 skip, guint32 size)
{
    Machine *machine = trace->machine;
    const Register *address = input_of(machine, op, 0);
    const guint64 number = region_number(address->u64[lane]);
    return (TraceEvent){memory_region(machine, number),
                        {(gint64)(address->u64[lane] - (number << OFFSET_BITS)) + skip, size},
                        op->site,
                        trace->clock + lane,
                        machine->warp->first + lane,
                        ((const TracedAccess *)op->detail)->access->kind != ACCESS_READ,
                        .is_astray = address->undefined >> lane & 1};
}

static void note_bytes(Trace *trace, TraceEvent event, const guint8 *bytes, const guint8 *states)
{
    if (event.region && !event.is_astray && event.bytes.offset >= 0 &&
        (guint64)event.bytes.offset + event.bytes.size <= event.region->size)
        event.bytes = (Bytes){event.bytes.offset, event.bytes.size, bytes, states};
    note(trace, &event);
}

static guint32 end_of(Part part)
{
    return part.offset + scalar_bytes(part.type);
}

// One event for each run of parts with no gap between them.
static void note_parts(Trace *trace, const Op *op, unsigned lane)
{
    const Access *access = ((const TracedAccess *)op->detail)->access;
    const Part *parts = access->parts;
    for (guint32 first = 0, last = 0; first < access->part_count; first = ++last) {
        while (last + 1 < access->part_count && parts[last + 1].offset == end_of(parts[last]))
            last++;
        const guint32 skip = parts[first].offset;
        const TraceEvent event = event_at(trace, op, lane, skip, end_of(parts[last]) - skip);
        if (!is_wanted(trace, &event))
            continue;
        g_autofree guint8 *bytes = g_malloc(access->size), *states = g_malloc(access->size);
        for (guint32 i = first; i <= last; i++)
            trace_copy_lane(input_of(trace->machine, op, 1 + i), lane, parts[i], bytes, states);
        note_bytes(trace, event, bytes + skip, states + skip);
    }
}

void run_trace_access(Machine *machine, const Op *op)
{
    const bool writes = ((const TracedAccess *)op->detail)->access->kind != ACCESS_READ;
    FOR_EACH_LANE (lane, begin_access(machine->trace, machine->lanes, writes))
        note_parts(machine->trace, op, lane);
}

// Memory has only the last lane's result, so each lane's is computed again from what it read.
static void note_atomic(Trace *trace, const Op *op, unsigned lane, unsigned turn)
{
    enum { OPERAND = 1, EXPECTED, OLD };
    const Machine *machine = trace->machine;
    const AtomicCall *call = ((const TracedAccess *)op->detail)->call;
    const bool is_wide = call->type.bits > 32;
    TraceEvent event = event_at(trace, op, lane, 0, call->type.bits / 8U);
    event.moment = trace->clock + turn;
    event.writes = false;
    const Register *operand = input_of(machine, op, OPERAND);
    guint64 bits = 0;
    guint8 states[sizeof bits];
    trace_copy_lane(input_of(machine, op, OLD), lane, (Part){0, call->type}, (guint8 *)&bits,
                    states);
    if (is_wanted(trace, &event))
        note_bytes(trace, event, (const guint8 *)&bits, states);
    event.writes = call->operation != ATOMIC_LOAD &&
                   (call->operation != ATOMIC_SWAP ||
                    bits == lane_get(input_of(machine, op, EXPECTED), lane, is_wide));
    if (!event.writes || !is_wanted(trace, &event))
        return;
    bits = atomic_combine(call, bits, lane_get(operand, lane, is_wide));
    const bool replaces = call->operation == ATOMIC_EXCHANGE || call->operation == ATOMIC_STORE;
    memset(states, states[0] && !replaces ? states[0] : origin_in_lane(operand, lane),
           sizeof states);
    note_bytes(trace, event, (const guint8 *)&bits, states);
}

void run_trace_atomic(Machine *machine, const Op *op)
{
    const Lanes lanes = begin_access(machine->trace, machine->lanes, true);
    const bool is_reversed = machine->request->schedule == SCHEDULE_REVERSED;
    for (unsigned turn = 0; lanes && turn < WARP_SIZE; turn++) {
        const unsigned lane = is_reversed ? WARP_SIZE - 1 - turn : turn;
        if (lanes >> lane & 1)
            note_atomic(machine->trace, op, lane, turn);
    }
}

void trace_touch(Trace *trace, const Target *target, guint32 skip, guint32 size)
{
    const Access *access = target->access;
    if (access->part_count || access->is_atomic)
        return;
    const bool writes = access->kind != ACCESS_READ;
    FOR_EACH_LANE (lane, begin_access(trace, target->lanes, writes)) {
        const guint32 index = target->by_group ? 0 : trace->machine->warp->first + lane;
        const TraceEvent event = {
            target->region,
            region_bytes(target->region, index, target->offsets[lane] + skip, size),
            access->site,
            trace->clock + lane,
            index,
            writes,
            target->by_group};
        if (is_wanted(trace, &event))
            note(trace, &event);
    }
}
