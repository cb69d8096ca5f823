// Decides which work-item runs next, and finds barriers that not all of a group reach.
//
// A reordered run shows the kernel its ids in reverse and switches work-items before atomics, as a
// GPU may. A kernel that is right gives a right result both ways.
#include "worker/inspector/state.h"

#include <string.h>

enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2 };
// Switching before every atomic would make a compare-and-swap loop quadratic.
enum { EARLY_ATOMICS = 3, LATER_ATOMICS_APART = 64 };

guint64 reorder(guint64 index, guint64 count)
{
    return inspection.request.reordered ? count - 1 - index : index;
}

static guint64 coordinate(guint64 linear, const guint64 sizes[3], guint64 dimension)
{
    for (guint64 i = 0; i < dimension; i++)
        linear /= sizes[i];
    return linear % sizes[dimension];
}

static bool give_id(LLVMValueRef call, const char *name, SimValue result)
{
    const guint64 dimension = lane_unsigned(operand_value(call, 0), 0);
    if (!inspection.request.reordered || dimension > 2)
        return false;
    const guint64 local = coordinate(inspection.item->index, inspection.group_size, dimension);
    const guint64 group = coordinate(inspection.group, inspection.groups, dimension);
    lane_set(result, 0,
             strstr(name, "local")   ? local
             : strstr(name, "group") ? group
                                     : group * inspection.group_size[dimension] + local);
    return true;
}

static bool offer_yield(LLVMValueRef call G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                        SimValue result G_GNUC_UNUSED)
{
    const guint32 count = ++inspection.item->atomics;
    inspection.item->yields = count % LATER_ATOMICS_APART == 0 ||
                              (inspection.request.reordered && count <= EARLY_ATOMICS);
    return true;
}

void schedule_wait(LLVMValueRef call, ItemState state)
{
    Item *item = inspection.item;
    item->state = state;
    item->site = call;
    item->path = sim_call_path();
    item->meetings = (item->meetings ^ GPOINTER_TO_SIZE(call)) * 0x9E3779B97F4A7C15 + item->path;
}

static bool reach_barrier(LLVMValueRef call, const char *name G_GNUC_UNUSED,
                          SimValue result G_GNUC_UNUSED)
{
    schedule_wait(call, ITEM_AT_BARRIER);
    return false;
}

void schedule_install(void)
{
    sim_override("get_global_id", give_id);
    sim_override("get_local_id", give_id);
    sim_override("get_group_id", give_id);
    sim_override("barrier", reach_barrier);
    sim_override("work_group_barrier", reach_barrier);
    sim_override("wait_group_events", reach_barrier);
    sim_override(YIELD_BUILTIN, offer_yield);
}

void on_barrier(uint32_t fences)
{
    inspection.last_barrier = ++inspection.now;
    if (fences & FENCE_LOCAL)
        inspection.last_fence[SPACE_LOCAL] = inspection.now;
    if (fences & FENCE_GLOBAL)
        inspection.last_fence[SPACE_GLOBAL] = inspection.now;
    inspection.facts->counts[COUNT_BARRIERS]++;
    for (guint32 i = 0; i < inspection.item_count; i++)
        inspection.items[i].state = ITEM_READY;
}

static bool waits_with(const Item *item, const Item *other)
{
    return item->state == other->state && item->site == other->site && item->path == other->path;
}

static void report_divergence(const Item *waiting, const Item *absent, guint32 arrived)
{
    const bool returned = absent->state == ITEM_RETURNED;
    g_autofree char *who = describe_item(item_identity(absent->index));
    g_autofree char *instead =
        returned ? g_strdup("has already left the kernel")
        : absent->site == waiting->site
            ? g_strdup("came to it through another call")
            : g_strdup_printf("waits at the one on line %u", line_of(absent->site));
    report(VERDICT_DIVERGENCE, waiting->site, returned ? NULL : absent->site,
           "Every work-item of a group must reach the same barrier, equally often. Move it out of "
           "the branch or loop, and do not return before it.",
           "Only %u of the group's %u work-items reach this barrier; %s %s.", arrived,
           inspection.item_count, who, instead);
    inspection.stopped = true;
}

// No work-item can run: all have returned, or all must be at one barrier.
static void check_meeting(void)
{
    const Item *waiting = NULL, *absent = NULL;
    for (guint32 i = 0; i < inspection.item_count && !waiting; i++)
        waiting = inspection.items[i].state == ITEM_AT_BARRIER ? &inspection.items[i] : NULL;
    guint32 arrived = 0;
    for (guint32 i = inspection.item_count; i-- > 0;) {
        const Item *item = &inspection.items[i];
        if (item->meetings != inspection.items[0].meetings)
            inspection.facts->lockstep = false;
        if (waiting && waits_with(item, waiting))
            arrived++;
        else
            absent = item;
    }
    if (waiting && absent)
        report_divergence(waiting, absent, arrived);
}

void schedule_next(void)
{
    Item *item = inspection.item;
    const guint32 count = inspection.item_count, position = (guint32)reorder(item->index, count);
    item->yields = false;
    if (inspection.request.warps)
        warps_complete(item->index - item->index % WARP_SIZE);
    for (guint32 ahead = 1; ahead <= count && !inspection.stopped; ahead++) {
        const guint32 next = (position + ahead) % count;
        if (inspection.items[reorder(next, count)].state == ITEM_READY) {
            sim_switch_to(next);
            return;
        }
    }
    if (!inspection.stopped)
        check_meeting();
}
