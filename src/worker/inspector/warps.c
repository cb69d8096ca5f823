// The calls of warp.h, with the meaning of CUDA's _sync calls. A lane waits until every lane in its
// mask has made the same kind of call with the same mask, or has returned. This uses none of the
// kernel's memory and none of its barriers, so it hides no race, invents none, and costs no budget.
#include "worker/inspector/state.h"

#include <string.h>

typedef enum {
    ACTIVE,
    SYNC,
    BALLOT,
    ANY,
    ALL,
    MATCH,
    SHUFFLE,
    UP,
    DOWN,
    XOR,
    OPERATIONS
} Operation;

static const char *const names[OPERATIONS] = {
    "warp_active", "warp_sync",    "warp_ballot",     "warp_any",          "warp_all",
    "warp_match",  "warp_shuffle", "warp_shuffle_up", "warp_shuffle_down", "warp_shuffle_xor"};

// The emulation with barriers has room for this many.
enum { LARGEST_EMULATED_GROUP = 1024 };

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (guint32 lane = 0; lane < WARP_SIZE; lane++)                                               \
        if ((mask) >> lane & 1)

static bool give_lane(LLVMValueRef call G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                      SimValue result)
{
    lane_set(result, 0, inspection.item->index % WARP_SIZE);
    return true;
}

static bool reach_call(LLVMValueRef call, const char *name, SimValue result)
{
    Item *item = inspection.item;
    WarpCall posted = {.result = result};
    while (!g_str_equal(names[posted.operation], name))
        posted.operation++;
    const unsigned args = LLVMGetNumArgOperands(call);
    posted.mask = args > 0 ? (guint32)lane_unsigned(operand_value(call, 0), 0) : G_MAXUINT32;
    posted.value = args > 1 ? lane_unsigned(operand_value(call, 1), 0) : 0;
    posted.taint = args > 1 ? taint_of(item, LLVMGetOperand(call, 1)) : (Taint){0};
    posted.which = args > 2 ? (guint32)lane_unsigned(operand_value(call, 2), 0) % WARP_SIZE : 0;
    for (unsigned i = 0; i < args; i += 2) // the mask and the lane
        undefined_require(call, LLVMGetOperand(call, i), "a warp call depends on that value");
    item->call = posted;
    schedule_wait(call, ITEM_AT_WARP_CALL);
    if (is_in_helper(call) || inspection.item_count > LARGEST_EMULATED_GROUP)
        inspection.facts->lockstep = false;
    if (posted.mask >> item->index % WARP_SIZE & 1)
        return true;
    g_autofree char *who = describe_current_item();
    report(VERDICT_DIVERGENCE, call, NULL, "Only the lanes of the mask may make the call.",
           "%s is lane %u, but its mask 0x%08x leaves it out.", who, item->index % WARP_SIZE,
           posted.mask);
    inspection.stopped = true;
    return true;
}

void warps_install(void)
{
    sim_override("warp_lane", give_lane);
    for (Operation operation = 0; operation < OPERATIONS; operation++)
        sim_override(names[operation], reach_call);
}

static guint32 lanes_in_state(const Item *warp, ItemState state)
{
    guint32 lanes = 0;
    for (guint32 lane = 0; lane < WARP_SIZE && warp->index + lane < inspection.item_count; lane++)
        lanes |= (guint32)(warp[lane].state == state) << lane;
    return lanes;
}

// The waiting lanes that make the same call as `caller`.
static guint32 partners(const Item *warp, guint32 waiting, const Item *caller)
{
    guint32 lanes = 0;
    FOR_EACH_LANE (lane, waiting) {
        const Item *other = &warp[lane];
        if (other->call.operation == caller->call.operation &&
            other->call.mask == caller->call.mask &&
            (caller->call.operation != ACTIVE || other->site == caller->site))
            lanes |= 1U << lane;
    }
    return lanes;
}

static guint64 vote(const Item *warp, guint32 lanes, const WarpCall *call, Taint *taint)
{
    guint32 votes = 0;
    FOR_EACH_LANE (lane, lanes) {
        const WarpCall *other = &warp[lane].call;
        votes |=
            (guint32)(call->operation == MATCH ? other->value == call->value : other->value != 0)
            << lane;
        *taint = other->taint.lanes ? other->taint : *taint;
    }
    return call->operation == ANY ? votes != 0 : call->operation == ALL ? votes == lanes : votes;
}

static guint64 shuffle(const Item *warp, guint32 lanes, guint32 lane, Taint *taint)
{
    const WarpCall *call = &warp[lane].call;
    guint32 source = call->operation == SHUFFLE ? call->which
                     : call->operation == UP    ? lane - call->which
                     : call->operation == DOWN  ? lane + call->which
                                                : lane ^ call->which;
    source = source < WARP_SIZE ? source : lane;
    if (lanes >> source & 1) {
        *taint = warp[source].call.taint;
        return warp[source].call.value;
    }
    g_autofree char *what =
        g_strdup_printf("shuffles from lane %u, which does not take part in the call", source);
    *taint = taint_from(&warp[lane], warp[lane].site, VERDICT_UNINITIALIZED, what,
                        "Keep every lane in the call with a neutral value, or ignore this result.");
    return 0;
}

// Afterwards each of `lanes` sees what any of them had written or seen.
static void order_memory(Item *warp, guint32 lanes)
{
    guint32 seen[WARP_SIZE] = {0};
    inspection.group.now++;
    FOR_EACH_LANE (lane, lanes) {
        for (guint32 i = 0; i < WARP_SIZE; i++)
            seen[i] = i == lane ? inspection.group.now : MAX(seen[i], warp[lane].seen[i]);
    }
    FOR_EACH_LANE (lane, lanes) {
        memcpy(warp[lane].seen, seen, sizeof seen);
    }
}

static void complete(Item *warp, guint32 lanes)
{
    const WarpCall *first = &warp[g_bit_nth_lsf(lanes, -1)].call;
    if (first->operation == SYNC)
        order_memory(warp, lanes | (first->mask & lanes_in_state(warp, ITEM_RETURNED)));
    FOR_EACH_LANE (lane, lanes) {
        Item *item = &warp[lane];
        item->state = ITEM_READY;
        if (first->operation == SYNC)
            continue;
        Taint taint = {0};
        lane_set(item->call.result, 0,
                 first->operation == ACTIVE    ? lanes
                 : first->operation >= SHUFFLE ? shuffle(warp, lanes, lane, &taint)
                                               : vote(warp, lanes, &item->call, &taint));
        taint_set(item, item->site, taint);
    }
}

static void report_deadlock(const Item *warp, const Item *caller, guint32 missing)
{
    const Item *absent = &warp[g_bit_nth_lsf(missing, -1)];
    g_autofree char *who = describe_item(item_identity(caller->index));
    g_autofree char *instead =
        absent->state == ITEM_AT_BARRIER
            ? g_strdup("a barrier")
            : g_strdup_printf("%s with mask 0x%08x", names[absent->call.operation],
                              absent->call.mask);
    report(VERDICT_DIVERGENCE, caller->site, absent->site,
           "The mask must name just the lanes that make this call. Take it from a ballot of the "
           "branch's condition, before the branch.",
           "%s calls %s with mask 0x%08x, but lane %u of that mask waits at %s (line %u).", who,
           names[caller->call.operation], caller->call.mask, absent->index % WARP_SIZE, instead,
           line_of(absent->site));
    inspection.stopped = true;
}

void warps_complete(guint32 first_lane)
{
    Item *warp = &inspection.group.items[first_lane];
    const guint32 waiting = lanes_in_state(warp, ITEM_AT_WARP_CALL);
    if (!waiting || lanes_in_state(warp, ITEM_READY))
        return;
    const guint32 present = waiting | lanes_in_state(warp, ITEM_AT_BARRIER);
    const Item *asking = NULL, *stuck = NULL;
    FOR_EACH_LANE (lane, waiting) {
        const Item *caller = &warp[lane];
        const guint32 lanes = partners(warp, waiting, caller);
        if (caller->call.operation == ACTIVE) {
            // The earliest call goes first, so that its lanes can catch up with the others.
            asking = asking && line_of(asking->site) <= line_of(caller->site) ? asking : caller;
        } else if ((caller->call.mask & present) == lanes) {
            complete(warp, lanes);
            return;
        } else {
            stuck = stuck ? stuck : caller;
        }
    }
    if (asking)
        complete(warp, partners(warp, waiting, asking));
    else if (stuck)
        report_deadlock(warp, stuck, stuck->call.mask & present & ~partners(warp, waiting, stuck));
}
