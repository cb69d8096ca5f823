// Decides which work-item runs next, and finds barriers that not all of a group reach.
//
// A reordered run shows the kernel its ids in reverse. An interleaved one switches work-items and
// work-groups before atomics, as a GPU may. A kernel that is right gives a right result every way.
#include "worker/inspector/state.h"

#include <string.h>

static bool is_interleaved(void)
{
    return inspection.request.schedule == SCHEDULE_REVERSED ||
           inspection.request.schedule == SCHEDULE_INTERLEAVED;
}

enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2 };
enum { EARLY_POLLS = 3, TURNS_SAT_OUT = 4, MOST_PAUSED_GROUPS = 7 };

guint64 reorder(guint64 index, guint64 count)
{
    return (inspection.request.schedule == SCHEDULE_REVERSED) ? count - 1 - index : index;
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
    if (!(inspection.request.schedule == SCHEDULE_REVERSED) || dimension > 2)
        return false;
    const guint64 local = coordinate(inspection.item->index, inspection.group_size, dimension);
    const guint64 group = coordinate(inspection.group.id, inspection.groups, dimension);
    lane_set(result, 0,
             strstr(name, "local")   ? local
             : strstr(name, "group") ? group
                                     : group * inspection.group_size[dimension] + local);
    return true;
}

static bool give_linear_id(LLVMValueRef call G_GNUC_UNUSED, const char *name, SimValue result)
{
    guint64 global = 0;
    for (unsigned axis = 3; axis-- > 0;) {
        const guint64 size = inspection.group_size[axis];
        global = global * inspection.groups[axis] * size +
                 coordinate(inspection.group.id, inspection.groups, axis) * size +
                 coordinate(inspection.item->index, inspection.group_size, axis);
    }
    lane_set(result, 0, strstr(name, "local") ? inspection.item->index : global);
    return true;
}

static guint64 hash_site(LLVMValueRef site)
{
    return GPOINTER_TO_SIZE(site) * 0x9E3779B97F4A7C15;
}

static bool offer_yield(LLVMValueRef call, const char *name G_GNUC_UNUSED,
                        SimValue result G_GNUC_UNUSED)
{
    Item *item = inspection.item;
    const guint64 site = (guint64)1 << line_of(call) % 64;
    const bool early = ++item->polls <= EARLY_POLLS || !(item->polled_at & site);
    item->yields = item->polls % POLLS_BETWEEN_YIELDS == 0 || (is_interleaved() && early);
    item->polled_at |= site;
    item->site = LLVMGetNextInstruction(call);
    return true;
}

// One that ignores what its swap returned may read the cell again, so let others change it first.
void schedule_after_swap(LLVMValueRef call)
{
    Item *item = inspection.item;
    if (!is_interleaved() || LLVMGetFirstUse(call) || item->polls > 2 * EARLY_POLLS)
        return;
    item->yields = true;
    item->skips = TURNS_SAT_OUT;
}

void schedule_wait(LLVMValueRef call, ItemState state)
{
    Item *item = inspection.item;
    item->state = state;
    item->site = call;
    item->meetings = item->meetings * 31 + hash_site(call);
}

static bool reach_barrier(LLVMValueRef call, const char *name G_GNUC_UNUSED,
                          SimValue result G_GNUC_UNUSED)
{
    schedule_wait(call, ITEM_AT_BARRIER);
    inspection.item->fences = (guint32)lane_unsigned(operand_value(call, 0), 0);
    return true;
}

static bool note_round(LLVMValueRef call, const char *name G_GNUC_UNUSED,
                       SimValue result G_GNUC_UNUSED)
{
    inspection.item->rounds =
        inspection.item->rounds * 1000003 + lane_unsigned(operand_value(call, 0), 0);
    return true;
}

// Oclgrind holds these work-items itself, and makes the copies when all have come.
static bool await_copies(LLVMValueRef call, const char *name G_GNUC_UNUSED,
                         SimValue result G_GNUC_UNUSED)
{
    schedule_wait(call, ITEM_AT_BARRIER);
    inspection.item->fences = FENCE_LOCAL | FENCE_GLOBAL;
    return false;
}

// For the words of later findings.
static bool note_call(LLVMValueRef call, const char *name, SimValue result G_GNUC_UNUSED)
{
    if (g_str_has_prefix(name, "async"))
        inspection.group.last_async_copy = call;
    else
        inspection.group.has_called_mem_fence = true;
    return false;
}

void schedule_install(void)
{
    override_each("get_global_id get_local_id get_group_id", give_id);
    override_each("get_global_linear_id get_local_linear_id", give_linear_id);
    override_each("barrier work_group_barrier", reach_barrier);
    override_each("async_work_group_copy async_work_group_strided_copy "
                  "mem_fence read_mem_fence write_mem_fence",
                  note_call);
    sim_override("wait_group_events", await_copies);
    sim_override(ROUND_BUILTIN, note_round);
    sim_override(YIELD_BUILTIN, offer_yield);
}

void group_release(Group *group)
{
    for (guint32 i = 0; group->items && i < inspection.item_count; i++) {
        Item *item = &group->items[i];
        g_clear_pointer(&item->taints, g_hash_table_unref);
        g_clear_pointer(&item->phi_taints, g_array_unref);
        g_clear_pointer(&item->regions, g_ptr_array_unref);
    }
    g_clear_pointer(&group->items, g_free);
    g_clear_pointer(&group->regions, g_ptr_array_unref);
}

static void pass_barrier(void)
{
    Group *group = &inspection.group;
    group->last_barrier = ++group->now;
    group->last_barrier_site = group->items[0].site;
    if (group->items[0].fences & FENCE_LOCAL)
        group->last_fence[SPACE_LOCAL] = group->now;
    if (group->items[0].fences & FENCE_GLOBAL)
        group->last_fence[SPACE_GLOBAL] = group->now;
    inspection.facts->counts[COUNT_BARRIERS]++;
    for (guint32 i = 0; i < inspection.item_count; i++)
        group->items[i].state = ITEM_READY;
}

void on_copies_done(void)
{
    pass_barrier();
}

static bool waits_with(const Item *item, const Item *other)
{
    return item->state == other->state && item->site == other->site &&
           item->fences == other->fences && item->rounds == other->rounds;
}

// The line of the `return` that kept a work-item from the barrier, or NULL if it just passed it by.
static LLVMValueRef early_return(const Item *absent, const Item *waiting)
{
    const bool jumps = LLVMIsABranchInst(absent->site) && !LLVMIsConditional(absent->site);
    return jumps && line_of(absent->site) && !is_in_helper(absent->site) &&
                   line_of(absent->site) < line_in_kernel(waiting->site)
               ? absent->site
               : NULL;
}

static char *describe_absence(const Item *absent, const Item *waiting, LLVMValueRef place)
{
    if (absent->state == ITEM_RETURNED)
        return place ? g_strdup_printf("left the kernel on line %u", line_of(place))
                     : g_strdup("ended without reaching it");
    if (place == waiting->site)
        return g_strdup(absent->fences == waiting->fences
                            ? "comes to it in another round of the loop"
                            : "gives it other fence flags");
    return line_of(place) == line_of(waiting->site) && is_in_helper(place)
               ? g_strdup_printf("comes from the call on line %u, and they from line %u",
                                 line_in_kernel(place), line_in_kernel(waiting->site))
               : g_strdup_printf("waits at the one on line %u", line_of(place));
}

static void report_divergence(const Item *waiting, const Item *absent, guint32 arrived)
{
    LLVMValueRef place =
        absent->state == ITEM_RETURNED ? early_return(absent, waiting) : absent->site;
    g_autofree char *who = describe_item(item_identity(absent->index));
    g_autofree char *instead = describe_absence(absent, waiting, place);
    report(VERDICT_DIVERGENCE, waiting->site, place,
           "Every work-item of a group must reach the same barrier, equally often. Move it out of "
           "the branch or loop, and do not return before it.",
           "Only %u of the group's %u work-items reach this barrier; %s %s.", arrived,
           inspection.item_count, who, instead);
    inspection.stopped = true;
}

// No work-item can run: all have returned, or all must be at one barrier. Returns one that waits.
static const Item *check_meeting(void)
{
    const Item *items = inspection.group.items, *waiting = NULL, *absent = NULL;
    for (guint32 i = 0; i < inspection.item_count && !waiting; i++)
        waiting = items[i].state == ITEM_AT_BARRIER ? &items[i] : NULL;
    guint32 arrived = 0;
    for (guint32 i = inspection.item_count; i-- > 0;) {
        if (items[i].meetings != items[0].meetings)
            inspection.facts->lockstep = false;
        if (waiting && waits_with(&items[i], waiting))
            arrived++;
        else
            absent = &items[i];
    }
    if (waiting && absent)
        report_divergence(waiting, absent, arrived);
    return waiting;
}

// Goes on with the first work-item that can run, counting in Oclgrind's order from `position`.
static bool run_from(guint32 position)
{
    const guint32 count = inspection.item_count;
    for (guint32 ahead = 0, last = count; ahead < last; ahead++) {
        const guint32 next = (position + ahead) % count;
        Item *item = &inspection.group.items[reorder(next, count)];
        if (item->state == ITEM_READY && item->skips > 0) {
            item->skips--;
            last = ahead + count + 1;
        } else if (item->state == ITEM_READY) {
            sim_switch_to((guint32)reorder(inspection.group.id, inspection.group_count), next);
            return true;
        }
    }
    return false;
}

static void pause_group(void)
{
    g_queue_push_tail(&inspection.paused, g_memdup2(&inspection.group, sizeof inspection.group));
    inspection.group = (Group){0};
}

static void resume_group(void)
{
    g_autofree Group *next = g_queue_pop_head(&inspection.paused);
    group_release(&inspection.group);
    inspection.group = *next;
    run_from(0);
}

// A group stops once, before an exchange in global memory, and lets later ones overtake it.
static bool lets_others_overtake(const Item *item)
{
    return is_interleaved() && !inspection.group.has_paused &&
           inspection.groups_begun < inspection.group_count &&
           inspection.paused.length < MOST_PAUSED_GROUPS && is_atomic_ending(item->site, "xchg") &&
           space_of(LLVMGetOperand(item->site, 0)) == SPACE_GLOBAL;
}

static bool yield_to_another_group(const Item *item)
{
    if (lets_others_overtake(item)) {
        inspection.group.has_paused = true;
        pause_group();
        sim_switch_to(inspection.groups_begun, 0);
        return true;
    }
    // One that keeps polling may be waiting for a group that it overtook.
    if (inspection.paused.length == 0 || item->polls % POLLS_BETWEEN_GROUPS != 0)
        return false;
    pause_group();
    resume_group();
    return true;
}

void schedule_next(void)
{
    Item *item = inspection.item;
    const bool yields = item->yields;
    item->yields = false;
    if (yields && yield_to_another_group(item))
        return;
    if (inspection.request.warps)
        warps_complete(item->index - item->index % WARP_SIZE);
    if (inspection.stopped || run_from((guint32)reorder(item->index, inspection.item_count) + 1))
        return;
    const Item *waiting = check_meeting();
    if (waiting && !inspection.stopped &&
        g_str_has_suffix(builtin_name(waiting->site), "barrier")) {
        pass_barrier();
        run_from(0);
    } else if (!waiting && inspection.paused.length > 0) {
        resume_group();
    }
}
