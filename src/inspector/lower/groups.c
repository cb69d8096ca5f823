// The built-ins by which work-items know their place and work together: ids, barriers, fences,
// async copies, work-group functions and warp calls.
#include "inspector/lower/accesses.h"
#include "inspector/lower/calls.h"
#include "inspector/machine/collectives.h"
#include "inspector/machine/warps.h"

#include <string.h>

enum { AXES = 3 };

// Axis 3 stands for any beyond the last.
static Scalar id_along(Builder *builder, IdKind kind, unsigned axis)
{
    return emit_one(builder, (Op){run_id, .steps = 2, .number = kind * 4 + axis}, TYPE_LONG,
                    NO_SCALARS);
}

// The variant is the IdKind.
static Value id(Builder *builder, const Call *call)
{
    Scalar along[AXES + 1];
    for (unsigned axis = 0; axis <= AXES; axis++)
        along[axis] = id_along(builder, (IdKind)call->variant, axis);
    const Scalar chosen =
        call->argument_count ? choose(builder, (Value){AXES + 1, along}, scalar_operand(builder, 0))
                             : along[0];
    return value_from(resize(builder, chosen, call->type.bits, false));
}

static Value no_offset(Builder *builder, const Call *call)
{
    return value_from(constant(builder, call->type, 0));
}

// Counted with x fastest.
static Scalar linear_id(Builder *builder, Value ids, IdKind sizes)
{
    Scalar linear = ids.parts[ids.count - 1];
    for (unsigned axis = ids.count - 1; axis-- > 0;)
        linear = APPLY(builder, DO_ADD,
                       APPLY(builder, DO_MULTIPLY, linear, id_along(builder, sizes, axis)),
                       ids.parts[axis]);
    return linear;
}

static Value global_linear_id(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    return value_from(
        linear_id(builder,
                  SCALARS(id_along(builder, ID_GLOBAL, 0), id_along(builder, ID_GLOBAL, 1),
                          id_along(builder, ID_GLOBAL, 2)),
                  ID_GLOBAL_SIZE));
}

// `result` is NULL when it gives nothing.
static Value emit_collective(Builder *builder, Collective collective, Op op, Value inputs,
                             const ScalarType *result)
{
    collective.rounds = builder->rounds->len;
    const Value all = new_value(inputs.count + collective.rounds);
    for (guint32 i = 0; i < all.count; i++)
        all.parts[i] = i < inputs.count ? inputs.parts[i]
                                        : g_array_index(builder->rounds, Scalar, i - inputs.count);
    const Value results =
        result ? value_from(new_scalar(builder, SCALAR_KEPT, *result)) : NO_SCALARS;
    op.detail = g_memdup2(&collective, sizeof collective);
    op.steps = STEPS_MEMORY;
    builder->kernel->has_collectives = true;
    emit_pause(builder, EXIT_COLLECTIVE, op, results, all);
    return results;
}

static void emit_fence(Builder *builder, Fence fence)
{
    builder->kernel->releases |= fence.releases;
    emit(builder,
         (Op){run_fence, .has_effect = true, .steps = STEPS_MEMORY,
              .detail = g_memdup2(&fence, sizeof fence)},
         NO_SCALARS, NO_SCALARS);
}

// From the site's flags, and its scope if it has an argument of that index.
static Fence fence_of(Builder *builder, const Call *call, LLVMValueRef order, unsigned scope)
{
    Atomic ordering = {0};
    atomic_set_order(&ordering, order,
                     scope < call->argument_count ? LLVMGetOperand(builder->site, scope) : NULL);
    guint64 flags = 0;
    const bool is_known = is_constant(builder, scalar_operand(builder, 0), &flags);
    return (Fence){ordering.acquires, ordering.releases,
                   ordering.is_narrow || scope >= call->argument_count,
                   is_known ? spaces_of_fence_flags(flags) : ALL_SPACES};
}

// The older fences have the scope of a work-group.
static Value fence(Builder *builder, const Call *call)
{
    Fence made = fence_of(builder, call,
                          call->argument_count > 1 ? LLVMGetOperand(builder->site, 1) : NULL, 2);
    made.acquires &= !g_str_has_prefix(call->name, "write_");
    made.releases &= !g_str_has_prefix(call->name, "read_");
    emit_fence(builder, made);
    return NO_SCALARS;
}

// One with a wider scope is also a fence of that scope.
static Value barrier(Builder *builder, const Call *call)
{
    const Fence wider = fence_of(builder, call, NULL, 1);
    if (!wider.is_narrow)
        emit_fence(builder, wider);
    return emit_collective(builder, (Collective){COLLECTIVE_BARRIER, 1}, (Op){0},
                           SCALARS(long_argument(builder, 0)), NULL);
}

// The size of what the first parameter points to, from a mangled name such as "...PU3AS3Dv4_f...".
static guint32 element_size(LLVMValueRef call)
{
    const char *code = strstr(callee_name(call), "AS") + strlen("AS3");
    char *rest = (char *)code;
    guint64 count = g_str_has_prefix(code, "Dv") ? g_ascii_strtoull(code + 2, &rest, 10) : 1;
    count += count == 3;
    code = rest + (*rest == '_');
    return (guint32)count * (strchr("ach", *code)   ? 1
                             : strchr("stD", *code) ? 2
                             : strchr("ijf", *code) ? 4
                                                    : 8);
}

static Value async_copy(Builder *builder, const Call *call)
{
    LLVMValueRef to = LLVMGetOperand(builder->site, 0), from = LLVMGetOperand(builder->site, 1);
    const guint32 size = element_size(builder->site);
    const bool to_local = LLVMGetPointerAddressSpace(LLVMTypeOf(to)) == LOCAL_ADDRESS_SPACE;
    const Scalar one = constant(builder, TYPE_LONG, 1);
    const Scalar stride = call->argument_count > 4 ? long_argument(builder, 3) : one;
    const Value inputs =
        SCALARS(scalar_operand(builder, 0), scalar_operand(builder, 1), long_argument(builder, 2),
                to_local ? one : stride, to_local ? stride : one,
                scalar_operand(builder, call->argument_count - 1));
    builder->kernel->copies_async = true;
    return emit_collective(builder, (Collective){COLLECTIVE_COPY, inputs.count},
                           (Op){.reads = access_new(builder, ACCESS_READ, from, size, size),
                                .writes = access_new(builder, ACCESS_WRITE, to, size, size)},
                           inputs, &call->type);
}

// A count that is not a constant is taken to be at most this.
enum { MOST_EVENTS = 16 };

static Value wait_for_events(Builder *builder, const Call *call G_GNUC_UNUSED)
{
    const Scalar count = long_argument(builder, 0), none = constant(builder, TYPE_LONG, 0);
    guint64 most = 0;
    const bool is_known = is_constant(builder, count, &most);
    const Value events = new_value((guint32)(is_known ? MIN(most, G_MAXUINT8) : MOST_EVENTS));
    g_autoptr(GArray) parts = row_of_parts(TYPE_LONG, 1);
    for (guint32 i = 0; i < events.count; i++) {
        const Scalar index = constant(builder, TYPE_LONG, i),
                     is_given = APPLY(builder, DO_LESS, index, count);
        Place place = operand_place(builder, 1, 1);
        place.address =
            offset_pointer(builder, place.address, APPLY(builder, DO_SELECT, is_given, index, none),
                           sizeof(guint64));
        events.parts[i] =
            APPLY(builder, DO_SELECT, is_given, load_parts(builder, place, parts).parts[0], none);
    }
    return emit_collective(builder, (Collective){COLLECTIVE_WAIT, events.count}, (Op){0}, events,
                           NULL);
}

static Value broadcast(Builder *builder, const Call *call)
{
    const Value ids = new_value(call->argument_count - 1);
    for (guint32 i = 0; i < ids.count; i++)
        ids.parts[i] = long_argument(builder, i + 1);
    return emit_collective(
        builder, (Collective){COLLECTIVE_BROADCAST, 1, .combination = {.type = call->type}},
        (Op){0}, SCALARS(linear_id(builder, ids, ID_LOCAL_SIZE), scalar_operand(builder, 0)),
        &call->type);
}

// The variant is the CollectiveKind, and the name ends with the operation.
static Value reduce_or_scan(Builder *builder, const Call *call)
{
    static const char *const endings[] = {[ATOMIC_ADD] = "_add",
                                          [ATOMIC_AND] = "_all",
                                          [ATOMIC_OR] = "_any",
                                          [ATOMIC_MIN] = "_min",
                                          [ATOMIC_MAX] = "_max"};
    AtomicOperation operation = ATOMIC_MAX;
    while (operation && !(endings[operation] && g_str_has_suffix(call->name, endings[operation])))
        operation--;
    if (!operation)
        unsupported(builder, "this work-group function");
    Scalar value = scalar_operand(builder, 0);
    if (operation == ATOMIC_AND || operation == ATOMIC_OR)
        value = APPLY(builder, DO_UNEQUAL, value, constant(builder, value.type, 0));
    return emit_collective(builder,
                           (Collective){(CollectiveKind)call->variant,
                                        .combination = {operation, call->type, call->is_signed}},
                           (Op){0}, SCALARS(value), &call->type);
}

static Value lane(Builder *builder, const Call *call)
{
    return value_from(APPLY(builder, DO_AND,
                            resize(builder, id_along(builder, ID_INDEX, 0), 32, false),
                            constant(builder, call->type, WARP_SIZE - 1)));
}

static Value active_lanes(Builder *builder, const Call *call)
{
    builder->kernel->asks_for_lanes = true;
    return value_from(emit_one(builder, (Op){run_active_lanes}, call->type, NO_SCALARS));
}

Value warp_call(Builder *builder, const Call *call)
{
    const Value inputs = new_value(call->argument_count);
    for (guint32 i = 0; i < inputs.count; i++)
        inputs.parts[i] = scalar_operand(builder, i);
    const Value result = new_scalars(builder, SCALAR_KEPT, LLVMTypeOf(builder->site));
    builder->kernel->calls_warps = true;
    emit_pause(
        builder, EXIT_WARP_CALL,
        (Op){.steps = 2 * STEPS_MEMORY, .number = (guint64)call->variant, .detail = call->name},
        result, inputs);
    return result;
}

const Builtin group_builtins[] = {
    {"get_global_id", id, NULL, ID_GLOBAL},
    {"get_local_id", id, NULL, ID_LOCAL},
    {"get_group_id", id, NULL, ID_GROUP},
    {"get_global_size", id, NULL, ID_GLOBAL_SIZE},
    {"get_local_size get_enqueued_local_size", id, NULL, ID_LOCAL_SIZE},
    {"get_num_groups", id, NULL, ID_GROUP_COUNT},
    {"get_work_dim", id, NULL, ID_DIMENSIONS},
    {"get_local_linear_id", id, NULL, ID_INDEX},
    {"get_global_linear_id", global_linear_id},
    {"get_global_offset", no_offset},
    {"barrier work_group_barrier", barrier},
    {"mem_fence read_mem_fence write_mem_fence atomic_work_item_fence", fence},
    {"async_work_group_copy async_work_group_strided_copy", async_copy},
    {"wait_group_events", wait_for_events},
    {"work_group_broadcast", broadcast},
    {"work_group_reduce_* work_group_any work_group_all", reduce_or_scan, NULL, COLLECTIVE_REDUCE},
    {"work_group_scan_inclusive_*", reduce_or_scan, NULL, COLLECTIVE_SCAN_INCLUSIVE},
    {"work_group_scan_exclusive_*", reduce_or_scan, NULL, COLLECTIVE_SCAN_EXCLUSIVE},
    {"warp_lane", lane},
    {"warp_active", active_lanes},
    {"warp_sync", warp_call, NULL, WARP_SYNC},
    {"warp_ballot", warp_call, NULL, WARP_BALLOT},
    {"warp_any", warp_call, NULL, WARP_ANY},
    {"warp_all", warp_call, NULL, WARP_ALL},
    {"warp_match", warp_call, NULL, WARP_MATCH},
    {"warp_shuffle", warp_call, NULL, WARP_SHUFFLE},
    {"warp_shuffle_up", warp_call, NULL, WARP_SHUFFLE_UP},
    {"warp_shuffle_down", warp_call, NULL, WARP_SHUFFLE_DOWN},
    {"warp_shuffle_xor", warp_call, NULL, WARP_SHUFFLE_XOR},
    {0},
};
