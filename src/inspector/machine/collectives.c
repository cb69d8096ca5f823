#include "inspector/machine/collectives.h"

#include "inspector/checks/convergence.h"
#include "inspector/checks/report.h"
#include "inspector/checks/trace.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/functions.h"
#include "inspector/machine/memory.h"
#include "inspector/machine/schedule.h"

#include <math.h>

Spaces spaces_of_fence_flags(guint64 flags)
{
    return (flags & FENCE_LOCAL ? 1U << SPACE_LOCAL : 0) |
           (flags & (FENCE_GLOBAL | FENCE_IMAGE) ? 1U << SPACE_GLOBAL : 0);
}

// Makes the work-item's warp the running one, and returns its lane.
static unsigned enter_item(Machine *machine, guint32 index)
{
    enter_warp(machine, &machine->group->warps[index / WARP_SIZE]);
    return index % WARP_SIZE;
}

static guint64 agreed_input(Machine *machine, const Op *op, unsigned index)
{
    const unsigned lane = enter_item(machine, 0);
    return input_of(machine, op, index)->u64[lane];
}

static void give_all(Machine *machine, const Op *op, bool is_wide, guint64 bits, guint8 origin)
{
    for (guint32 index = 0; index < machine->launch.item_count; index++) {
        const unsigned lane = enter_item(machine, index);
        lane_set(result_of(machine, op, 0), lane, is_wide, bits);
        origin_set(result_of(machine, op, 0), lane, origin);
    }
}

// The copy is made at once, and counts as under way until it is waited for.
static void copy(Machine *machine, const Op *op)
{
    enum { TO, FROM, COUNT, TO_STRIDE, FROM_STRIDE, EVENT, INPUTS };
    guint64 given[INPUTS];
    for (unsigned i = 0; i < INPUTS; i++)
        given[i] = agreed_input(machine, op, i);
    GroupOrder *order = machine->group->order;
    const guint32 size = op->reads->size, time = ++order->now;
    Register to = {0}, from = {0};
    for (guint64 done = 0; done < given[COUNT] && !machine->stopped; done += WARP_SIZE) {
        EVERY_LANE (lane) {
            to.u64[lane] = given[TO] + (done + lane) * given[TO_STRIDE] * size;
            from.u64[lane] = given[FROM] + (done + lane) * given[FROM_STRIDE] * size;
        }
        const Lanes lanes = (Lanes)low_bits((unsigned)MIN(given[COUNT] - done, WARP_SIZE));
        memory_copy(machine, op, &to, &from,
                    (Target){.lanes = lanes, .size = size, .by_group = true});
        machine->facts->steps += op->steps;
        if (done > G_MAXINT32) // with a stride of 0, it would never leave its buffer
            break;
    }
    const PendingCopy pending = {time, given[EVENT] ? (guint32)given[EVENT] : time, op->site};
    g_array_append_val(order->copies, pending);
    give_all(machine, op, true, pending.event, 0);
}

static void wait_for_copies(Machine *machine, const Op *op, const Collective *collective)
{
    GArray *copies = machine->group->order->copies;
    for (unsigned i = 0; i < collective->agreeing; i++) {
        const guint64 event = agreed_input(machine, op, i);
        for (guint at = copies->len; at-- > 0;)
            if (g_array_index(copies, PendingCopy, at).event == event)
                g_array_remove_index(copies, at);
        if (event <= machine->group->order->now)
            continue;
        report(machine, VERDICT_CRASH, op->site, NULL, NULL,
               "This waits for an event that no copy returned.");
        machine->stopped = true;
    }
}

static void broadcast(Machine *machine, const Op *op, bool is_wide)
{
    static const Cause nobody = {"broadcasts from a work-item that is not in the group",
                                 "Give it a local id, below the group's size."};
    const guint64 source = agreed_input(machine, op, 0);
    if (source >= machine->launch.item_count) {
        give_all(machine, op, is_wide, 0,
                 undefined_origin(machine, op->site, 0, VERDICT_WRONG_OUTPUT, &nobody));
        return;
    }
    const unsigned lane = enter_item(machine, (guint32)source);
    const Register *value = input_of(machine, op, 1);
    give_all(machine, op, is_wide, lane_get(value, lane, is_wide), origin_in_lane(value, lane));
}

static guint64 identity_of(const AtomicCall *call)
{
    const guint64 all = low_bits(call->type.bits), sign = call->is_signed ? all ^ all >> 1 : 0;
    if (call->operation != ATOMIC_MIN && call->operation != ATOMIC_MAX)
        return call->operation == ATOMIC_AND ? all : 0;
    if (call->type.is_float)
        return real_to_bits(call->operation == ATOMIC_MIN ? HUGE_VALL : -HUGE_VALL, call->type,
                            ROUND_NEAREST);
    return call->operation == ATOMIC_MIN ? all ^ sign : sign;
}

static void scan(Machine *machine, const Op *op, const Collective *collective, bool is_wide)
{
    guint64 total = identity_of(&collective->combination);
    guint8 origin = 0;
    for (guint32 index = 0; index < machine->launch.item_count; index++) {
        const unsigned lane = enter_item(machine, index);
        const Register *value = input_of(machine, op, 0);
        Register *result = result_of(machine, op, 0);
        lane_set(result, lane, is_wide, total);
        origin_set(result, lane, origin);
        total = atomic_combine(&collective->combination, total, lane_get(value, lane, is_wide));
        origin = undefined_is_harmless(machine, origin_in_lane(value, lane)) ? origin
                                                                             : value->origins[lane];
        if (collective->kind == COLLECTIVE_SCAN_INCLUSIVE) {
            lane_set(result, lane, is_wide, total);
            origin_set(result, lane, origin);
        }
    }
    if (collective->kind == COLLECTIVE_REDUCE)
        give_all(machine, op, is_wide, total, origin);
}

bool collectives_complete(Machine *machine)
{
    const Op *op = convergence_check_group(machine);
    if (!op)
        return false;
    const Collective *collective = op->detail;
    const bool is_wide = collective->combination.type.bits > 32;
    if (collective->kind == COLLECTIVE_BARRIER)
        ordering_barrier(machine, spaces_of_fence_flags(agreed_input(machine, op, 0)), op->site);
    else if (collective->kind == COLLECTIVE_COPY)
        copy(machine, op);
    else if (collective->kind == COLLECTIVE_WAIT)
        wait_for_copies(machine, op, collective);
    else if (collective->kind == COLLECTIVE_BROADCAST)
        broadcast(machine, op, is_wide);
    else
        scan(machine, op, collective, is_wide);
    if (machine->trace &&
        (collective->kind == COLLECTIVE_BARRIER || collective->kind == COLLECTIVE_WAIT))
        trace_barrier(machine->trace, op->site);
    machine->facts->counts[COUNT_BARRIERS] +=
        collective->kind == COLLECTIVE_BARRIER || collective->kind == COLLECTIVE_WAIT;
    for (guint32 i = 0; i < machine->launch.warp_count; i++) {
        Warp *warp = &machine->group->warps[i];
        schedule_release(machine, warp, warp->present);
        schedule_regroup(machine, warp);
    }
    return true;
}
