// Sets the machine up for a plan and for each of its launches, and gathers what they leave.
#include "inspector/machine/machine.h"

#include "inspector/checks/aliasing.h"
#include "inspector/checks/endless.h"
#include "inspector/checks/ordering.h"
#include "inspector/checks/profile.h"
#include "inspector/checks/races.h"
#include "inspector/checks/trace.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/functions.h"
#include "inspector/machine/group.h"
#include "inspector/machine/images.h"
#include "inspector/machine/schedule.h"

#include <fenv.h>
#include <string.h>

enum { MOST_ARGUMENTS = 64 };

static guint32 buffer_number(const Machine *machine, guint32 index)
{
    return 1 + machine->program->variables->len + index;
}

Machine *machine_new(const Program *program, const Request *request, Plan *plan, RunOutput *output)
{
    Machine *machine = g_new(Machine, 1);
    *machine = (Machine){.program = program,
                         .request = request,
                         .plan = plan,
                         .facts = &output->facts,
                         .findings = output->findings,
                         .step_limit = request->steps,
                         .undefined = undefined_new()};
    machine->facts->lockstep = true;
    machine->region_count = buffer_number(machine, plan->buffers->len) + MOST_ARGUMENTS;
    machine->regions = g_new0(Region *, machine->region_count);
    for (guint32 number = 1; number <= program->variables->len; number++) {
        const Variable *variable = &g_array_index(program->variables, Variable, number - 1);
        const Region shape = {number,
                              SPACE_GLOBAL,
                              variable->size,
                              .variable = variable->value,
                              .type = variable->type,
                              .is_constant = variable->is_constant};
        if (variable->space == SPACE_GLOBAL)
            machine->regions[number] = region_new(shape, 1, g_memdup2(variable->start, shape.size));
    }
    for (guint32 i = 0; i < plan->buffers->len; i++) {
        const PlanBuffer *buffer = plan_buffer(plan, i);
        const Region shape = {buffer_number(machine, i), SPACE_GLOBAL, plan_buffer_size(buffer),
                              .may_be_undefined = buffer->poisoned, .buffer = buffer};
        Region *region = machine->regions[shape.number] = region_new(
            shape, 1, g_bytes_unref_to_data(g_ptr_array_steal_index(plan->starts, 0), &(gsize){0}));
        if (buffer->poisoned)
            memset(region->states, BYTE_NEVER_WRITTEN, region->size);
    }
    machine->profiler = profiler_new(machine);
    machine->trace = program->traced ? trace_new(machine, output->trace) : NULL;
    return machine;
}

// The number of the region that an argument points to, or 0.
static guint64 argument_region(const Machine *machine, guint32 index)
{
    const PlanArg *arg = &machine->launch.args[index];
    if (arg->kind == ARG_LOCAL)
        return buffer_number(machine, machine->plan->buffers->len + index);
    return arg->kind == ARG_BUFFER ? buffer_number(machine, arg->buffer) : 0;
}

static guint64 preset_bits(const Machine *machine, const Preset *preset)
{
    if (preset->parameter < 0)
        return preset->bits;
    const PlanArg *arg = &machine->launch.args[preset->parameter];
    if (arg->kind == ARG_SAMPLER)
        return sampler_bits(arg);
    if (arg->kind != ARG_VALUE)
        return argument_region(machine, (guint32)preset->parameter) << OFFSET_BITS;
    guint64 bits = 0;
    const size_t size = scalar_bytes(preset->type);
    if (preset->bits + size <= sizeof arg->value)
        memcpy(&bits, (const guint8 *)arg->value + preset->bits, size);
    return bits & low_bits(preset->type.bits);
}

static void set_presets(Machine *machine)
{
    const GArray *presets = machine->launch.kernel->presets;
    for (guint i = 0; i < presets->len; i++) {
        const Preset *preset = &g_array_index(presets, Preset, i);
        const guint64 bits = preset_bits(machine, preset);
        Register *target = register_of(machine, preset->operand);
        FOR_EACH_LANE (lane, ALL_LANES) {
            lane_set(target, lane, preset->type.bits > 32, bits);
            origin_set(target, lane, preset->is_undefined ? ORIGIN_CONSTANT : 0);
        }
    }
}

static void find_reaches(Machine *machine)
{
    Launch *launch = &machine->launch;
    const GPtrArray *accesses = launch->kernel->accesses;
    launch->reaches = g_new(guint64, accesses->len + 1);
    guint64 by_kind[ACCESS_KINDS] = {0};
    for (guint i = 0; i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        launch->reaches[i] = access->variables;
        for (guint32 index = 0; index < launch->kernel->signature.parameter_count; index++)
            if (access->parameters >> index & 1)
                launch->reaches[i] |= region_bit(argument_region(machine, index));
        by_kind[access->kind] |= launch->reaches[i];
    }
    launch->may_race = by_kind[ACCESS_WRITE] |
                       (by_kind[ACCESS_ATOMIC] &
                        (launch->kernel->has_narrow_atomics ? G_MAXUINT64 : by_kind[ACCESS_READ]));
}

static Launch shape_launch(const Machine *machine, const Kernel *kernel, const PlanLaunch *given)
{
    Launch launch = {kernel, &g_array_index(machine->plan->args, PlanArg, given->first_arg),
                     given->dimensions, .group_count = 1, .item_count = 1};
    size_t size[3] = {0};
    signature_group_size(kernel->signature.required_group, given, size);
    for (unsigned axis = 0; axis < 3; axis++) {
        launch.group_size[axis] = (guint32)size[axis];
        launch.groups[axis] = (guint32)(given->global[axis] / size[axis]);
        launch.item_count *= launch.group_size[axis];
        launch.group_count *= launch.groups[axis];
    }
    launch.warp_count = (launch.item_count + WARP_SIZE - 1) / WARP_SIZE;
    for (guint32 i = 0; i < given->arg_count; i++)
        launch.dynamic_bytes += launch.args[i].kind == ARG_LOCAL ? launch.args[i].local_bytes : 0;
    return launch;
}

void machine_launch(Machine *machine, const Kernel *kernel, const PlanLaunch *launch)
{
    machine->launch = shape_launch(machine, kernel, launch);
    machine->frames[0] = frame_new(kernel->shared_size);
    set_presets(machine);
    find_reaches(machine);
    ordering_begin_launch(machine);
    aliasing_begin_launch(machine);
    endless_begin_launch(machine);
    profile_begin_launch(machine);
    if (machine->trace)
        trace_begin_launch(machine->trace);
    fesetround(machine->request->precision == PRECISION_ROUNDS_UP ? FE_UPWARD : FE_TONEAREST);
    schedule_launch(machine);
    fesetround(FE_TONEAREST);
    profile_end_launch(machine);
    endless_end_launch(machine);
    aliasing_end_launch(machine);
    ordering_end_launch(machine);
    for (guint32 number = 1; number < machine->region_count; number++) {
        if (machine->regions[number]) {
            races_forget(machine->regions[number]);
            undefined_end_launch(machine, machine->regions[number]);
        }
    }
    g_free(machine->launch.reaches);
    g_aligned_free(machine->frames[0]);
}

void machine_collect(Machine *machine, RunOutput *output)
{
    for (guint32 i = 0; i < machine->plan->buffers->len; i++) {
        Region *region = machine->regions[buffer_number(machine, i)];
        if (!region->buffer->scratch)
            undefined_check_result(machine, region);
        const Type type = region->buffer->type;
        const size_t cells = plan_buffer_cells(region->buffer);
        guint8 *marks = g_malloc(cells);
        for (size_t cell = 0; cell < cells; cell++) {
            const guint8 state = region->states[cell_offset(type, cell)];
            marks[cell] = state == BYTE_INITIAL || state == BYTE_NEVER_WRITTEN ? MARK_UNTOUCHED
                                                                               : MARK_WRITTEN;
        }
        g_ptr_array_add(output->marks, g_bytes_new_take(marks, cells));
        g_ptr_array_add(output->buffers,
                        g_bytes_new_take(g_steal_pointer(&region->bytes), region->size));
    }
}

void machine_destroy(Machine *machine)
{
    for (guint32 number = 1; number < machine->region_count; number++)
        region_free(machine->regions[number]);
    g_free(machine->regions);
    g_free(machine->undefined);
    profiler_free(machine->profiler);
    g_clear_pointer(&machine->trace, trace_free);
    g_free(machine);
}
