#include "inspector/machine/atomics.h"

#include "inspector/checks/counts.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/functions.h"
#include "inspector/machine/memory.h"

#include <math.h>
#include <string.h>

static guint64 combine_floats(const AtomicCall *call, guint64 old, guint64 operand)
{
    const double a = real_from_bits(old, call->type), b = real_from_bits(operand, call->type);
    const double results[] = {[ATOMIC_ADD] = a + b,
                              [ATOMIC_SUBTRACT] = a - b,
                              [ATOMIC_MIN] = fmin(a, b),
                              [ATOMIC_MAX] = fmax(a, b)};
    return real_to_bits(results[call->operation], call->type, ROUND_NEAREST);
}

guint64 atomic_combine(const AtomicCall *call, guint64 old, guint64 operand)
{
    const unsigned bits = call->type.bits;
    if (call->type.is_float && call->operation <= ATOMIC_MAX)
        return combine_floats(call, old, operand);
    const guint64 flip = (guint64)call->is_signed << (bits - 1);
    switch (call->operation) {
    case ATOMIC_ADD:
        return (old + operand) & low_bits(bits);
    case ATOMIC_SUBTRACT:
        return (old - operand) & low_bits(bits);
    case ATOMIC_AND:
        return old & operand;
    case ATOMIC_OR:
        return old | operand;
    case ATOMIC_XOR:
        return old ^ operand;
    case ATOMIC_MIN:
        return MIN(old ^ flip, operand ^ flip) ^ flip;
    case ATOMIC_MAX:
        return MAX(old ^ flip, operand ^ flip) ^ flip;
    case ATOMIC_INCREMENT_WRAP:
        return old >= operand ? 0 : old + 1;
    case ATOMIC_DECREMENT_WRAP:
        return old == 0 || old > operand ? operand : old - 1;
    default:
        return operand;
    }
}

// An atomic wraps round on every device, so a wrapped operand is as good as any.
G_ALWAYS_INLINE static inline guint8 operand_origin(Machine *machine, const Op *op, unsigned lane)
{
    for (unsigned i = 1; i < op->inputs; i++) {
        const guint8 origin = origin_in_lane(input_of(machine, op, i), lane);
        if (origin && !undefined_is_harmless(machine, origin)) {
            undefined_note_use(machine, origin, op->site);
            return origin;
        }
    }
    return 0;
}

// Returns whether it counts, which a swap that fails does not. Inlined so that `size` is constant.
G_ALWAYS_INLINE static inline bool update_lane(Machine *machine, const Op *op, const Target *target,
                                               unsigned lane, size_t size)
{
    const AtomicCall *call = op->detail;
    Region *region = target->region;
    const size_t place = target_place(machine, target, lane);
    guint64 old = 0, states = 0;
    memcpy(&old, region->bytes + place, size);
    memcpy(&states, region->states + place, size);
    guint8 origin = states & ~(G_MAXUINT64 / 0xFF)
                        ? undefined_in_memory(machine, op->site, lane, region,
                                              target->offsets[lane], region->states + place, size)
                        : 0;
    lane_set(result_of(machine, op, 0), lane, size > 4, old);
    origin_set(result_of(machine, op, 0), lane, origin);
    const bool fails =
        call->operation == ATOMIC_SWAP && old != lane_get(input_of(machine, op, 2), lane, size > 4);
    const bool writes = !fails && call->operation != ATOMIC_LOAD;
    if (writes) {
        const guint64 next =
            atomic_combine(call, old, lane_get(input_of(machine, op, 1), lane, size > 4));
        memcpy(region->bytes + place, &next, size);
    }
    if (call->operation != ATOMIC_LOAD) {
        const bool replaces = call->operation == ATOMIC_EXCHANGE || call->operation == ATOMIC_STORE;
        origin = origin && !replaces ? origin : operand_origin(machine, op, lane);
        memset(region->states + place, origin ? origin : BYTE_WRITTEN, size);
        region->may_be_undefined |= origin != 0;
    }
    if (machine->launch.kernel->releases)
        ordering_atomic(machine, lane, region, target->offsets[lane], &call->fence,
                        call->operation != ATOMIC_STORE, writes);
    return !fails;
}

// The checks must see the lanes in the order in which they ran.
static void touch_in_reverse(Machine *machine, Target target)
{
    const Lanes lanes = target.lanes;
    for (unsigned lane = WARP_SIZE; lane-- > 0;) {
        target.lanes = lanes & 1U << lane;
        if (target.lanes)
            memory_touch(machine, &target, 0, target.size, 0);
    }
}

void run_atomic(Machine *machine, const Op *op)
{
    const Access *access = op->reads;
    const bool is_reversed = machine->request->schedule == SCHEDULE_REVERSED;
    Target target = {access, .size = access->size};
    *result_of(machine, op, 0) = (Register){0};
    for (Lanes left = machine->lanes;
         memory_next_target(machine, input_of(machine, op, 0), &left, &target);) {
        Lanes done = 0;
        for (Lanes waiting = target.lanes; waiting;) {
            const unsigned lane = is_reversed ? WARP_SIZE - 1 - (unsigned)__builtin_clz(waiting)
                                              : first_lane(waiting);
            waiting &= ~(1U << lane);
            done |= (Lanes)(target.size == 4
                                ? update_lane(machine, op, &target, lane, 4)
                                : update_lane(machine, op, &target, lane, MIN(target.size, 8)))
                    << lane;
        }
        counts_atomic(machine, &target, done);
        if (is_reversed)
            touch_in_reverse(machine, target);
        else
            memory_touch(machine, &target, 0, target.size, 0);
    }
}
