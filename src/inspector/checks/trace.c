// The course of a traced run, and the questions about findings, branches and barriers.
#include "inspector/checks/trace_state.h"
#include "inspector/machine/schedule.h"

#include <string.h>

#define NO_GROUP G_MAXUINT32

Trace *trace_new(Machine *machine, GArray *records)
{
    const TraceQuestion *question = &machine->request->question;
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){machine,
                     question,
                     records,
                     {machine, g_hash_table_new(NULL, NULL)},
                     .group = NO_GROUP,
                     .end = {RECORD_END, .is_marked = true},
                     .sought = g_malloc0(machine->region_count),
                     .writes = trace_records_new(),
                     .rows = g_hash_table_new(NULL, NULL)};
    if (question->kind == ASK_PLACE || question->kind == ASK_STEPS)
        trace->steps = steps_new(machine->program);
    if (question->kind == ASK_WRITERS)
        writers_begin(trace);
    return trace;
}

void trace_end(Trace *trace)
{
    if (trace->question->kind == ASK_WRITERS)
        writers_end(trace);
    g_array_append_val(trace->records, trace->end);
}

void trace_free(Trace *trace)
{
    g_clear_pointer(&trace->steps, steps_free);
    g_hash_table_unref(trace->describer.types);
    g_hash_table_unref(trace->rows);
    g_array_unref(trace->writes);
    g_free(trace->sought);
    g_free(trace->rounds);
    g_free(trace);
}

TraceRecord *trace_add(Trace *trace, TraceRecord record)
{
    GArray *records = trace->records;
    // The last place is the END's.
    g_array_set_size(records, MIN(records->len, MOST_TRACE_RECORDS - 2));
    g_array_append_val(records, record);
    return trace_record(records, records->len - 1);
}

TraceItem trace_item(const Trace *trace, guint32 group, guint32 index)
{
    const Launch *launch = &trace->machine->launch;
    TraceItem item = {trace->launches - 1};
    for (unsigned axis = 0; axis < 3; axis++) {
        const guint32 size = launch->group_size[axis];
        item.ids[axis] = group % launch->groups[axis] * size + index % size;
        group /= launch->groups[axis];
        index /= size;
    }
    return item;
}

void trace_begin_launch(Trace *trace)
{
    const Launch *launch = &trace->machine->launch;
    const TraceItem *item = &trace->question->item;
    trace->group = NO_GROUP;
    if (trace->launches++ != item->launch || trace->question->kind == ASK_FINDINGS)
        return;
    trace->group = 0;
    TraceRecord *record = trace_add(trace, (TraceRecord){RECORD_LAUNCH, .item = *item});
    for (unsigned axis = 3; axis-- > 0;) {
        const guint32 size = record->group_size[axis] = launch->group_size[axis];
        trace->group = trace->group * launch->groups[axis] + item->ids[axis] / size;
        trace->index = trace->index * size + item->ids[axis] % size;
    }
    trace->rounds = g_new0(guint32, launch->item_count);
}

static bool is_async_copy(const Trace *trace, guint32 identity)
{
    const guint32 count = trace->machine->launch.item_count;
    return identity % (count + 1) == count;
}

static TraceItem item_of_identity(const Trace *trace, guint32 identity)
{
    const guint32 count = trace->machine->launch.item_count;
    return trace_item(trace, identity / (count + 1), identity % (count + 1) % count);
}

TraceTime trace_now(const Trace *trace, unsigned lane)
{
    const Machine *machine = trace->machine;
    // An access that is under way has not moved the clock yet.
    return (TraceTime){trace_item(trace, machine->group->id, machine->warp->first + lane),
                       trace->clock + LINE_TICKS - 1};
}

void trace_finding(Trace *trace, const Finding *finding, const Subject *subject)
{
    const Lanes lanes = trace->machine->lanes;
    if (trace->question->kind != ASK_FINDINGS)
        return;
    TraceTime first =
        subject->is_at_end ? (TraceTime){0} : trace_now(trace, lanes ? first_lane(lanes) : 0);
    if (subject->count > 0)
        first.item = item_of_identity(trace, subject->who);
    TraceTime second = first;
    if (subject->count == 2)
        second.item = item_of_identity(trace, subject->other);
    if (subject->origin.moment)
        first = subject->origin;
    const guint32 identities = trace->machine->launch.item_count + 1;
    const bool spans_groups = finding->verdict == VERDICT_RACE && subject->count == 2 &&
                              subject->who / identities != subject->other / identities;
    trace_add(trace, (TraceRecord){RECORD_FINDING, finding->line, .item = first.item,
                                   .is_marked = spans_groups, .moment = first.moment,
                                   .number = finding->verdict, .cell = subject->cell});
    if (subject->count == 2 || subject->origin.moment)
        trace_add(trace, (TraceRecord){RECORD_OTHER, finding->other_line, .item = second.item,
                                       .is_marked = subject->count == 2 &&
                                                    is_async_copy(trace, subject->other),
                                       .moment = second.moment, .cell = subject->cell});
}

static bool is_asked_for(const Trace *trace, guint64 number)
{
    return number - trace->question->first < trace->question->count;
}

static void note_lane(Trace *trace, guint32 index, char outcome)
{
    const Machine *machine = trace->machine;
    const guint32 round = ++trace->rounds[index];
    trace->end.number = MAX(trace->end.number, round);
    if (!is_asked_for(trace, round))
        return;
    // All warps get their rows at once, so that they are in order and none is missing.
    guint first = GPOINTER_TO_UINT(g_hash_table_lookup(trace->rows, GUINT_TO_POINTER(round)));
    if (!first) {
        first = trace->records->len;
        g_hash_table_insert(trace->rows, GUINT_TO_POINTER(round), GUINT_TO_POINTER(first));
        for (guint32 at = 0; at < machine->launch.item_count; at += WARP_SIZE) {
            const TraceRecord row = {RECORD_BRANCH, trace->question->line, .number = round,
                                     .item = trace_item(trace, trace->group, at)};
            memset(trace_add(trace, row)->value, LANE_ABSENT,
                   MIN(machine->launch.item_count - at, WARP_SIZE));
        }
    }
    if (first + index / WARP_SIZE < trace->records->len)
        trace_record(trace->records, first + index / WARP_SIZE)->value[index % WARP_SIZE] = outcome;
}

void run_trace_branch(Machine *machine, const Op *op)
{
    Trace *trace = machine->trace;
    const bool is_of_group = trace->question->kind == ASK_BRANCH && trace_is_in_group(trace) &&
                             line_of(op->site) == trace->question->line;
    const TracedWay *ways = op->detail;
    FOR_EACH_LANE (lane, is_of_group ? machine->lanes : trace->steps ? trace_own_lane(trace) : 0) {
        const guint64 value = lane_get(input_of(machine, op, 0), lane, op->is_wide);
        guint64 way = op->number - 1;
        while (way > 0 && ways[way].value != value)
            way--;
        if (ways[way].outcome && is_of_group)
            note_lane(trace, machine->warp->first + lane, ways[way].outcome);
        else if (ways[way].outcome)
            steps_note_branch(trace, line_of(op->site), ways[way].outcome);
    }
}

static void add_elements(Trace *trace, const Region *region)
{
    const SourceType *element = region_type(&trace->describer, region);
    guint64 row_length = 1;
    for (; element->kind == SOURCE_ARRAY; element = element->element)
        row_length = MAX(element->count, 1);
    for (guint64 index = 0; element->size && (index + 1) * element->size <= region->size; index++) {
        TraceRecord *record =
            trace_add(trace, (TraceRecord){RECORD_CELL, .number = index % row_length});
        describe_memory(&trace->describer, region,
                        region_bytes(region, 0, (gint64)(index * element->size), element->size),
                        record);
        char *last_index = strrchr(record->name, '[');
        record->is_marked = !last_index;
        if (last_index)
            *last_index = '\0';
    }
}

void trace_barrier(Trace *trace, LLVMValueRef site)
{
    if (!trace_is_in_group(trace))
        return;
    trace->barriers++;
    if (trace->question->kind != ASK_BARRIERS)
        return;
    trace->end.number = trace->barriers;
    if (!is_asked_for(trace, trace->barriers))
        return;
    const Machine *machine = trace->machine;
    trace_add(trace, (TraceRecord){RECORD_BARRIER, line_of(site), .number = trace->barriers,
                                   .moment = trace->clock, .is_marked = machine->stopped});
    for (guint32 number = 1; number < machine->region_count; number++) {
        const Region *region = machine->group->regions[number];
        if (region && region->space == SPACE_LOCAL && !region->is_stale)
            add_elements(trace, region);
    }
}

void trace_end_group(Trace *trace)
{
    if (!trace_is_in_group(trace))
        return;
    if (trace->steps)
        steps_finish(trace);
    trace_barrier(trace, NULL);
    trace->end.is_marked = warp_path(&trace->machine->group->warps[trace->index / WARP_SIZE],
                                     trace->index % WARP_SIZE) != NULL;
    trace->machine->stopped |= trace->question->kind != ASK_WRITERS;
}
