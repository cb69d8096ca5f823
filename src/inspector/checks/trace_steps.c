// Follows one work-item: cuts its run into steps, and keeps the value of each of its variables.
#include "inspector/checks/trace_state.h"
#include "inspector/checks/undefined.h"
#include "inspector/prepare/markers.h"
#include "run/names.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { MOST_EVENTS = 40, MOST_VARIABLES = 100, MOST_MARKS = 64 };

typedef struct {
    bool is_declared;
    bool is_elided;         // it points to a variable that has moved to a register
    guint64 region;         // 0 for one in a register
    guint64 assigned, seen; // the last step that assigned it, and that read or assigned it
    guint8 *bytes, *states; // of one in a register
} VariableState;

typedef struct {
    guint64 visits, decisions;
} LineCounts;

struct Steps {
    guint64 number;              // of the current one
    const Op *marks[MOST_MARKS]; // the line operations that it has passed
    guint mark_count, events;
    bool is_shown;
    GArray *lines; // LineCounts
    VariableState *variables;
    guint variable_count;
    bool is_placed_well; // ASK_PLACE has found the line or the cell, not just the moment
};

Steps *steps_new(const Program *program)
{
    Steps *steps = g_new(Steps, 1);
    *steps = (Steps){.lines = g_array_new(FALSE, TRUE, sizeof(LineCounts)),
                     .variables = g_new0(VariableState, program->traced->len),
                     .variable_count = program->traced->len};
    return steps;
}

void steps_free(Steps *steps)
{
    for (guint i = 0; i < steps->variable_count; i++)
        g_free(steps->variables[i].bytes);
    g_free(steps->variables);
    g_array_unref(steps->lines);
    g_free(steps);
}

static LineCounts *counts_of(const Steps *steps, guint32 line)
{
    line %= 1U << 20; // `#line` can make it any number
    g_array_set_size(steps->lines, MAX(steps->lines->len, line + 1));
    return &g_array_index(steps->lines, LineCounts, line);
}

// Made at its first use, without a value.
static VariableState *register_variable(const Steps *steps, const TracedVariable *variable)
{
    VariableState *state = &steps->variables[variable->index];
    if (!state->bytes) {
        state->bytes = g_malloc0(2 * variable->type->size + 1);
        state->states = state->bytes + variable->type->size;
        memset(state->states, BYTE_NEVER_WRITTEN, variable->type->size);
    }
    return state;
}

static TraceRecord *add_variable(Trace *trace, TraceRecordKind kind, const TracedVariable *variable)
{
    const VariableState *state = &trace->steps->variables[variable->index];
    const Region *region = memory_region(trace->machine, state->region);
    if (!region)
        state = register_variable(trace->steps, variable);
    const guint64 size = variable->type->size;
    TraceRecord *record = trace_add(trace, (TraceRecord){kind, .step = state->assigned});
    describe_variable(&trace->describer, variable->name, variable->type,
                      region ? region_bytes(region, trace->index, 0, MIN(size, region->size))
                             : (Bytes){0, size, state->bytes, state->states},
                      record);
    if (state->is_elided) {
        g_strlcpy(record->value, "(the address of a variable)", sizeof record->value);
        record->is_undefined = false;
    }
    return record;
}

static bool is_visible(const Steps *steps, const TracedVariable *variable)
{
    LLVMValueRef site = steps->marks[steps->mark_count - 1]->site;
    // A declaration runs before its own line begins.
    return steps->variables[variable->index].is_declared &&
           LLVMDILocationGetLine(variable->place) <= line_of(site) &&
           source_is_in_scope(variable->place, site);
}

void steps_finish(Trace *trace)
{
    Steps *steps = trace->steps;
    const GPtrArray *traced = trace->machine->program->traced;
    const bool lists = steps->is_shown && trace->question->with_variables;
    for (guint i = 0, listed = 0; lists && i < traced->len && listed < MOST_VARIABLES; i++) {
        const TracedVariable *variable = traced->pdata[i];
        if (is_visible(steps, variable)) {
            add_variable(trace, RECORD_VARIABLE, variable);
            listed++;
        }
    }
    steps->is_shown = false;
}

static void consider_place(Trace *trace, guint64 moment, bool fits)
{
    if (moment > trace->question->moment || (trace->steps->is_placed_well && !fits))
        return;
    trace->end.step = trace->steps->number;
    trace->steps->is_placed_well = fits;
}

static void begin_step(Trace *trace, const Op *op)
{
    Steps *steps = trace->steps;
    const TraceQuestion *question = trace->question;
    const TracedLine *at = op->detail;
    steps_finish(trace);
    trace->end.number = ++steps->number;
    steps->mark_count = steps->events = 0;
    const guint64 visits = ++counts_of(steps, at->line)->visits;
    if (question->kind == ASK_PLACE) {
        consider_place(trace, trace->clock,
                       at->line == question->line && visits <= question->first);
        return;
    }
    trace->machine->stopped |= steps->number >= question->first + question->count;
    steps->is_shown = steps->number - question->first < question->count;
    if (!steps->is_shown)
        return;
    TraceRecord *record = trace_add(
        trace, (TraceRecord){RECORD_STEP, at->line, at->call ? line_in_kernel(op->site) : 0,
                             trace->barriers, .item = question->item, .moment = trace->clock,
                             .step = steps->number, .number = visits});
    g_autofree char *helper = names_restore(at->call ? source_function_name(op->site) : "");
    g_strlcpy(record->name, helper, sizeof record->name);
}

// A loop on one line passes the same operation again, which begins a step too.
static bool continues_step(const Steps *steps, const Op *op)
{
    const TracedLine *at = op->detail, *last = steps->mark_count ? steps->marks[0]->detail : NULL;
    bool continues =
        last && last->line == at->line && last->call == at->call && steps->mark_count < MOST_MARKS;
    for (guint i = 0; continues && i < steps->mark_count; i++)
        continues = steps->marks[i] != op;
    return continues;
}

void run_trace_line(Machine *machine, const Op *op)
{
    Trace *trace = machine->trace;
    const TracedLine *at = op->detail;
    trace->clock += LINE_TICKS;
    if (!trace->steps || !trace_own_lane(trace))
        return;
    if (at->is_jump && !(at->line < MOST_TRACED_LINES &&
                         trace->question->jump_lines[at->line / 8] >> at->line % 8 & 1))
        return;
    if (!continues_step(trace->steps, op))
        begin_step(trace, op);
    trace->steps->marks[trace->steps->mark_count++] = op;
}

static bool has_room(const Trace *trace)
{
    return trace->steps->is_shown && trace->steps->events++ < MOST_EVENTS;
}

void steps_note_branch(Trace *trace, guint32 line, char outcome)
{
    const guint64 round = ++counts_of(trace->steps, line)->decisions;
    if (has_room(trace))
        trace_add(trace, (TraceRecord){RECORD_BRANCH, line, .number = round, .value = {outcome}});
}

void steps_note_access(Trace *trace, const TraceEvent *event)
{
    const Region *region = event->region;
    if (trace->question->kind == ASK_PLACE && line_of(event->site) == trace->question->line &&
        cell_overlaps(trace->question->cell, region, event->bytes.offset, event->bytes.size))
        consider_place(trace, event->moment, true);
    // The compiler's temporaries mean nothing to the student.
    if (!trace->steps->is_shown ||
        (region && region->space == SPACE_PRIVATE &&
         !traced_variable_in(trace->machine->program->traced, region->variable)))
        return;
    if (has_room(trace))
        trace_describe_event(trace, event, trace_add(trace, (TraceRecord){0}));
}

// NULL unless the work-item that is followed runs this operation.
static const TracedVariable *variable_of(const Machine *machine, const Op *op)
{
    const Trace *trace = machine->trace;
    return trace->question->kind == ASK_STEPS && trace_own_lane(trace)
               ? machine->program->traced->pdata[op->number]
               : NULL;
}

void run_trace_declare(Machine *machine, const Op *op)
{
    const TracedVariable *variable = variable_of(machine, op);
    if (!variable)
        return;
    VariableState *state = &machine->trace->steps->variables[variable->index];
    state->is_declared = true;
    if (op->inputs) {
        state->region =
            region_number(input_of(machine, op, 0)->u64[machine->trace->index % WARP_SIZE]);
    } else if (!variable->is_parameter && state->bytes) {
        memset(state->states, BYTE_NEVER_WRITTEN, variable->type->size);
        state->assigned = 0;
    }
}

static bool is_undefined(const Machine *machine, const TracedVariable *variable,
                         const VariableState *state)
{
    bool is_undefined = true;
    for (guint64 i = 0; i < variable->type->size; i++)
        is_undefined &=
            state->states[i] == BYTE_NEVER_WRITTEN || undefined_is_whole(machine, state->states[i]);
    return is_undefined;
}

void run_trace_assign(Machine *machine, const Op *op)
{
    const TracedVariable *variable = variable_of(machine, op);
    if (!variable)
        return;
    Trace *trace = machine->trace;
    VariableState *state = register_variable(trace->steps, variable);
    const Part *parts = op->detail;
    const bool was_undefined = is_undefined(machine, variable, state);
    for (unsigned i = 0; i < op->inputs; i++)
        if (parts[i].offset + scalar_bytes(parts[i].type) <= variable->type->size)
            trace_copy_lane(input_of(machine, op, i), trace->index % WARP_SIZE, parts[i],
                            state->bytes, state->states);
    state->is_elided = op->inputs == 0;
    // A sum that is undefined stays so, and what matters is where that began.
    if (!was_undefined || state->seen != trace->steps->number ||
        !is_undefined(machine, variable, state))
        state->assigned = trace->steps->number;
    state->seen = trace->steps->number;
    if (!state->is_elided && has_room(trace))
        add_variable(trace, RECORD_WRITE, variable)->is_marked =
            variable->is_parameter && line_of(op->site) &&
            !source_is_in_scope(variable->place, op->site);
}

void run_trace_read(Machine *machine, const Op *op)
{
    const TracedVariable *variable = variable_of(machine, op);
    if (!variable)
        return;
    Trace *trace = machine->trace;
    VariableState *state = register_variable(trace->steps, variable);
    // Where a pointer to a start points is plain from the cell that it leads to.
    guint64 address = 0;
    memcpy(&address, state->bytes, MIN(variable->type->size, sizeof address));
    const bool is_plain = variable->type->kind == SOURCE_OPAQUE || state->is_elided ||
                          (variable->type->kind == SOURCE_POINTER && address != 0 &&
                           address == region_number(address) << OFFSET_BITS);
    if (!is_plain && state->seen != trace->steps->number && has_room(trace))
        add_variable(trace, RECORD_READ, variable);
    state->seen = trace->steps->number;
}
