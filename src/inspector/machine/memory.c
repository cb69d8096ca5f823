#include "inspector/machine/memory.h"

#include "compile/ir.h"
#include "inspector/checks/aliasing.h"
#include "inspector/checks/bounds.h"
#include "inspector/checks/counts.h"
#include "inspector/checks/profile.h"
#include "inspector/checks/races.h"
#include "inspector/checks/trace.h"
#include "inspector/checks/undefined.h"

#include <string.h>

Region *region_new(Region shape, guint32 copies, guint8 *start)
{
    Region *region = g_memdup2(&shape, sizeof shape);
    region->bytes = start ? start : g_malloc0(shape.size * copies + 1);
    region->states = g_malloc0(shape.size * copies + 1);
    return region;
}

void region_free(Region *region)
{
    if (!region)
        return;
    races_forget(region);
    g_free(region->bytes);
    g_free(region->states);
    g_free(region);
}

// The type that the kernel indexes a pointer by.
static LLVMTypeRef pointee_of(LLVMValueRef pointer)
{
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAGetElementPtrInst(user))
            return LLVMGetGEPSourceElementType(user);
        if (derives_pointer(user))
            return pointee_of(user);
    }
    return LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(pointer)));
}

static Region *group_region_new(const Machine *machine, guint32 number)
{
    const Launch *launch = &machine->launch;
    const GArray *variables = machine->program->variables;
    Region shape = {number, SPACE_LOCAL, .may_be_undefined = true, .is_stale = true};
    if (number > variables->len) {
        const guint32 index = number - 1 - variables->len - machine->plan->buffers->len;
        if (index >= launch->kernel->signature.parameter_count ||
            launch->args[index].kind != ARG_LOCAL)
            return NULL;
        shape.size = launch->args[index].local_bytes;
        shape.variable = LLVMGetParam(launch->kernel->function, index);
        shape.type = pointee_of(shape.variable);
        return region_new(shape, 1, NULL);
    }
    const Variable *variable = &g_array_index(variables, Variable, number - 1);
    shape.space = variable->space;
    shape.size = variable->is_dynamic ? launch->dynamic_bytes : variable->size;
    shape.stride = variable->space == SPACE_PRIVATE ? variable->size : 0;
    shape.variable = variable->value;
    shape.type = variable->type;
    return region_new(shape, shape.stride ? launch->item_count : 1, NULL);
}

Region *memory_region(Machine *machine, guint64 number)
{
    if (number == 0 || number >= machine->region_count)
        return NULL;
    Region **slot = &machine->group->regions[number];
    if (!*slot)
        *slot = machine->regions[number] ? machine->regions[number]
                                         : group_region_new(machine, (guint32)number);
    Region *region = *slot;
    if (region && region->is_stale) {
        memset(region->states, BYTE_NEVER_WRITTEN,
               region->stride ? region->stride * machine->launch.item_count : region->size);
        region->is_stale = false;
    }
    return region;
}

// Fills in every lane's offset, and returns the lanes that have it at most `last` and aligned.
VECTORISED static Lanes find_offsets(const Register *address, guint64 base, guint32 last,
                                     Target *target)
{
    const guint32 misfit = target->access->alignment - 1;
    Lanes inside = 0;
    EVERY_LANE (lane) {
        const guint64 offset = address->u64[lane] - base;
        const guint32 low = (guint32)offset, high = (guint32)(offset >> 32);
        target->offsets[lane] = low;
        inside |= lane_bits[lane] & -(guint32)((low <= last) & ((high | (low & misfit)) == 0));
    }
    return inside;
}

bool memory_next_target(Machine *machine, const Register *address, Lanes *remaining, Target *target)
{
    // Where such an access lands is chance. The undefined value is the fault.
    if (G_UNLIKELY(address->undefined & *remaining)) {
        undefined_require(machine, address, *remaining, target->access->site,
                          "an index depends on that value");
        *remaining &= ~address->undefined;
    }
    while (*remaining) {
        const unsigned lane = first_lane(*remaining);
        const guint64 number = region_number(address->u64[lane]);
        Region *region = memory_region(machine, number);
        target->region = region;
        target->lanes =
            region && region->size >= target->size
                ? *remaining & find_offsets(address, number << OFFSET_BITS,
                                            (guint32)region->size - target->size, target)
                : 0;
        if (G_UNLIKELY(!(target->lanes >> lane & 1)))
            bounds_report(machine, target, lane, address->u64[lane]);
        *remaining &= ~(target->lanes | 1U << lane);
        if (target->lanes) {
            if (G_UNLIKELY(region->is_constant || target->access->is_atomic))
                bounds_check_space(machine, target);
            counts_access(machine, target);
            profile_access(machine, target);
            return true;
        }
    }
    return false;
}

void memory_touch(Machine *machine, const Target *target, guint32 skip, guint32 size,
                  Lanes unchanged)
{
    const Region *region = target->region;
    if (region->space != SPACE_PRIVATE && machine->launch.may_race & region_bit(region->number))
        races_check(machine, target, skip, size, unchanged);
    if (G_UNLIKELY(target->access->through | target->access->avoids))
        aliasing_check(machine, target, skip);
    if (G_UNLIKELY(machine->trace))
        trace_touch(machine->trace, target, skip, size);
}

static inline guint64 get_bytes(const guint8 *at, size_t size)
{
    guint64 bits = 0;
    memcpy(&bits, at, size);
    return bits;
}

#define EACH_BYTE(byte) ((byte) * (G_MAXUINT64 / 0xFF))

// Returns whether any of the bytes is undefined. Inlined for each size, so that `size` is constant.
G_ALWAYS_INLINE static inline bool gather(const Machine *machine, const Target *target, size_t skip,
                                          size_t size, Register *to)
{
    const Region *region = target->region;
    const size_t stride = region->stride, first = machine->warp->first * stride + skip;
    const guint8 *bytes = region->bytes + first, *states = region->states + first;
    const bool reads_states = region->may_be_undefined;
    guint64 seen = 0;
    FOR_EACH_LANE (lane, target->lanes) {
        const size_t place = lane * stride + target->offsets[lane];
        lane_set(to, lane, size > 4, get_bytes(bytes + place, size));
        seen |= reads_states ? get_bytes(states + place, size) : 0;
    }
    return seen & ~EACH_BYTE(BYTE_WRITTEN);
}

// Returns the lanes that changed nothing.
G_ALWAYS_INLINE static inline Lanes scatter(const Machine *machine, const Target *target,
                                            size_t skip, size_t size, const Register *from)
{
    const Region *region = target->region;
    const size_t stride = region->stride, first = machine->warp->first * stride + skip;
    guint8 *bytes = region->bytes + first, *states = region->states + first;
    Lanes unchanged = 0;
    FOR_EACH_LANE (lane, target->lanes) {
        const size_t place = lane * stride + target->offsets[lane];
        const guint64 bits = lane_get(from, lane, size > 4);
        unchanged |= (Lanes)(get_bytes(bytes + place, size) == bits) << lane;
        memcpy(bytes + place, &bits, size);
        memset(states + place, BYTE_WRITTEN, size);
    }
    return unchanged;
}

#define BY_SIZE(function, size, value)                                                             \
    ((size) == 4   ? function(machine, target, part.offset, 4, value)                              \
     : (size) == 8 ? function(machine, target, part.offset, 8, value)                              \
     : (size) == 1 ? function(machine, target, part.offset, 1, value)                              \
     : (size) == 2 ? function(machine, target, part.offset, 2, value)                              \
                   : function(machine, target, part.offset, MIN(size, 8), value))

void memory_read(Machine *machine, const Target *target, Part part, Register *to)
{
    const guint32 size = scalar_bytes(part.type);
    const bool any_undefined = BY_SIZE(gather, size, to);
    to->undefined &= ~target->lanes;
    FOR_EACH_LANE (lane, any_undefined ? target->lanes : 0)
        origin_set(to, lane,
                   undefined_in_memory(machine, target->access->site, lane, target->region,
                                       target->offsets[lane] + part.offset,
                                       target->region->states +
                                           target_place(machine, target, lane) + part.offset,
                                       size));
    memory_touch(machine, target, part.offset, size, 0);
}

void memory_write(Machine *machine, const Target *target, Part part, const Register *from)
{
    const guint32 size = scalar_bytes(part.type);
    const Lanes unchanged = BY_SIZE(scatter, size, from);
    FOR_EACH_LANE (lane, from->undefined & target->lanes) {
        memset(target->region->states + target_place(machine, target, lane) + part.offset,
               from->origins[lane], size);
        target->region->may_be_undefined = true;
        undefined_note_use(machine, from->origins[lane], target->access->site);
    }
    memory_touch(machine, target, part.offset, size, unchanged);
}

// Leaves the offsets unset, which is a tenth of a load's time.
static inline void aim(Target *target, const Access *access)
{
    target->access = access;
    target->size = access->size;
    target->by_group = false;
}

void run_load(Machine *machine, const Op *op)
{
    Target target;
    aim(&target, op->reads);
    Lanes stray = machine->lanes;
    for (Lanes left = stray;
         memory_next_target(machine, input_of(machine, op, 0), &left, &target);) {
        for (unsigned i = 0; i < op->results; i++)
            memory_read(machine, &target, op->reads->parts[i], result_of(machine, op, i));
        stray &= ~target.lanes;
    }
    FOR_EACH_LANE (lane, stray) {
        for (unsigned i = 0; i < op->results; i++) {
            lane_set(result_of(machine, op, i), lane, op->reads->parts[i].type.bits > 32, 0);
            origin_set(result_of(machine, op, i), lane, 0);
        }
    }
}

void run_store(Machine *machine, const Op *op)
{
    Target target;
    aim(&target, op->writes);
    for (Lanes left = machine->lanes;
         memory_next_target(machine, input_of(machine, op, 0), &left, &target);)
        for (unsigned i = 1; i < op->inputs; i++)
            memory_write(machine, &target, op->writes->parts[i - 1], input_of(machine, op, i));
}

// Returns whether the bytes stayed as they were.
static bool copy_lane(Machine *machine, const Target *to, const Target *from, unsigned lane)
{
    const size_t source = target_place(machine, from, lane),
                 place = target_place(machine, to, lane);
    guint8 *bytes = to->region->bytes + place, *states = to->region->states + place;
    const bool unchanged = memcmp(bytes, from->region->bytes + source, to->size) == 0;
    memmove(bytes, from->region->bytes + source, to->size);
    memmove(states, from->region->states + source, to->size);
    for (guint32 i = 0; i < to->size; i++) {
        if (states[i] == BYTE_NEVER_WRITTEN)
            states[i] = undefined_in_memory(machine, from->access->site, lane, from->region,
                                            from->offsets[lane] + i, &states[i], 1);
        states[i] = MAX(states[i], BYTE_WRITTEN);
        to->region->may_be_undefined |= states[i] != BYTE_WRITTEN;
    }
    return unchanged;
}

void memory_copy(Machine *machine, const Op *op, const Register *to, const Register *from,
                 Target lanes_and_size)
{
    Target source = lanes_and_size, destination = lanes_and_size;
    source.access = op->reads;
    destination.access = op->writes;
    for (Lanes unread = lanes_and_size.lanes;
         memory_next_target(machine, from, &unread, &source);) {
        memory_touch(machine, &source, 0, source.size, 0);
        for (Lanes left = source.lanes; memory_next_target(machine, to, &left, &destination);) {
            Lanes unchanged = 0;
            FOR_EACH_LANE (lane, destination.lanes)
                unchanged |= (Lanes)copy_lane(machine, &destination, &source, lane) << lane;
            memory_touch(machine, &destination, 0, destination.size, unchanged);
        }
    }
}

// Takes out of `*remaining` the lanes that have the first one's size. Long ones cost more steps.
static Target next_size(Machine *machine, const Op *op, Lanes *remaining)
{
    const Register *sizes = input_of(machine, op, 2);
    undefined_require(machine, sizes, *remaining, op->site, "a size depends on that value");
    const guint64 size = sizes->u64[first_lane(*remaining)];
    Target target = {op->writes, .size = (guint32)MIN(size, G_MAXUINT32)};
    FOR_EACH_LANE (lane, *remaining)
        target.lanes |= (Lanes)(sizes->u64[lane] == size) << lane;
    *remaining &= ~target.lanes;
    target.lanes = size ? target.lanes : 0;
    machine->facts->steps += target.size / 8;
    return target;
}

void run_copy(Machine *machine, const Op *op)
{
    if (op->number)
        bounds_check_overlap(machine, op);
    for (Lanes remaining = machine->lanes; remaining;)
        memory_copy(machine, op, input_of(machine, op, 0), input_of(machine, op, 1),
                    next_size(machine, op, &remaining));
}

void run_fill(Machine *machine, const Op *op)
{
    const Register *byte = input_of(machine, op, 1);
    for (Lanes remaining = machine->lanes; remaining;) {
        Target target = next_size(machine, op, &remaining);
        for (Lanes left = target.lanes;
             memory_next_target(machine, input_of(machine, op, 0), &left, &target);) {
            Lanes unchanged = 0;
            FOR_EACH_LANE (lane, target.lanes) {
                const size_t place = target_place(machine, &target, lane);
                guint8 *bytes = target.region->bytes + place;
                unchanged |= (Lanes)(*bytes == byte->u32[lane] &&
                                     memcmp(bytes, bytes + 1, target.size - 1) == 0)
                             << lane;
                memset(bytes, byte->i32[lane], target.size);
                const guint8 origin = origin_in_lane(byte, lane);
                memset(target.region->states + place, origin ? origin : BYTE_WRITTEN, target.size);
                target.region->may_be_undefined |= origin != 0;
                undefined_note_use(machine, origin, op->site);
            }
            memory_touch(machine, &target, 0, target.size, unchanged);
        }
    }
}

void run_forget(Machine *machine, const Op *op)
{
    const Region *region = memory_region(machine, region_number(input_of(machine, op, 0)->u64[0]));
    FOR_EACH_LANE (lane, machine->lanes)
        memset(region->states + (machine->warp->first + lane) * region->stride, BYTE_NEVER_WRITTEN,
               region->size);
    machine->facts->steps += region->size / 256;
}

void run_is_in_space(Machine *machine, const Op *op)
{
    const Register *address = input_of(machine, op, 0);
    Register *result = result_of(machine, op, 0);
    FOR_EACH_LANE (lane, machine->lanes) {
        const Region *region = memory_region(machine, region_number(address->u64[lane]));
        result->u32[lane] = region && region->space == op->number;
    }
    undefined_follow(machine, op, result, address->undefined);
}
