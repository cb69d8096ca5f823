#include "inspector/checks/ordering.h"

#include <string.h>

// An index among the nodes. 0 stands for none.
typedef guint32 Link;

// With no `spaces`, it only joins two others.
typedef struct {
    Link before[2];
    guint32 who, time; // what this work-item did before this time
    guint32 fences[2]; // and what its group did before these, in global and in local memory
    guint32 visit : 29, spaces : 3;
} Node;

// What may be seen from any work-group, and what only from the same one.
typedef struct {
    Link wide, near;
} Links;

struct ItemOrder {
    Link known;     // has been acquired
    Links released; // by a fence, for its later atomics to pass on
    Links observed; // by its atomics, for a later fence to acquire
};

typedef struct {
    Links passed;
    guint32 group; // that `passed.near` is for
} Location;

typedef struct Ordering {
    GArray *nodes;
    GHashTable *locations;
    // A search that goes on from where it stopped, while the same node is asked about.
    Link start;
    guint32 visit;
    GArray *frontier;
    guint next;
    GHashTable *times;
} Ordering;

void ordering_begin_launch(Machine *machine)
{
    Ordering *ordering = g_new0(Ordering, 1);
    ordering->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Node)), 1);
    ordering->locations = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    ordering->frontier = g_array_new(FALSE, FALSE, sizeof(Link));
    ordering->times = g_hash_table_new(NULL, NULL);
    machine->ordering = ordering;
}

void ordering_end_launch(Machine *machine)
{
    g_array_unref(machine->ordering->nodes);
    g_hash_table_unref(machine->ordering->locations);
    g_array_unref(machine->ordering->frontier);
    g_hash_table_unref(machine->ordering->times);
    g_clear_pointer(&machine->ordering, g_free);
}

void ordering_free_group(Group *group)
{
    if (!group->order)
        return;
    g_array_unref(group->order->copies);
    g_free(group->order->warp_syncs);
    g_free(group->order->seen);
    g_free(group->order->items);
    g_clear_pointer(&group->order, g_free);
}

void ordering_begin_group(Machine *machine)
{
    ordering_free_group(machine->group);
    machine->group->order = g_new(GroupOrder, 1);
    *machine->group->order =
        (GroupOrder){.now = 1,
                     .copies = g_array_new(FALSE, FALSE, sizeof(PendingCopy)),
                     .warp_syncs = g_new0(guint32, machine->launch.warp_count)};
}

static Link add_node(Ordering *ordering, Node node)
{
    g_array_append_val(ordering->nodes, node);
    return ordering->nodes->len - 1;
}

static Link join(Ordering *ordering, Link a, Link b)
{
    const Node *later = &g_array_index(ordering->nodes, Node, MAX(a, b));
    if (!MIN(a, b) || a == b || later->before[0] == MIN(a, b) || later->before[1] == MIN(a, b))
        return MAX(a, b);
    return add_node(ordering, (Node){{MAX(a, b), MIN(a, b)}});
}

static Links join_both(Ordering *ordering, Links a, Links b)
{
    const Link wide = join(ordering, a.wide, b.wide);
    return (Links){wide,
                   a.near == a.wide && b.near == b.wide ? wide : join(ordering, a.near, b.near)};
}

static ItemOrder *item_order(const Machine *machine, guint32 index)
{
    GroupOrder *order = machine->group->order;
    order->items = order->items ? order->items : g_new0(ItemOrder, machine->launch.item_count);
    return &order->items[index];
}

// Each of these work-items gets what any of them has. They are `count` from `first`, and among each
// 32 of them those of `lanes`.
static void share(const Machine *machine, guint32 first, guint32 count, Lanes lanes)
{
    ItemOrder *items = machine->group->order->items, all = {0};
    for (guint32 i = 0; items && i < count; i++) {
        if (!(lanes >> i % WARP_SIZE & 1))
            continue;
        all.known = join(machine->ordering, all.known, items[first + i].known);
        all.released = join_both(machine->ordering, all.released, items[first + i].released);
        all.observed = join_both(machine->ordering, all.observed, items[first + i].observed);
    }
    for (guint32 i = 0; items && i < count; i++)
        if (lanes >> i % WARP_SIZE & 1)
            items[first + i] = all;
}

void ordering_barrier(Machine *machine, Spaces spaces, LLVMValueRef site)
{
    GroupOrder *order = machine->group->order;
    order->last_barrier = ++order->now;
    order->last_barrier_site = site;
    for (Space space = 0; space < SPACE_COUNT; space++)
        if (spaces >> space & 1)
            order->last_fence[space] = order->now;
    if (spaces)
        share(machine, 0, machine->launch.item_count, ALL_LANES);
}

void ordering_warp_sync(Machine *machine, Lanes lanes)
{
    GroupOrder *order = machine->group->order;
    const Warp *warp = machine->warp;
    order->now++;
    share(machine, warp->first, WARP_SIZE, lanes);
    if (lanes == warp->present) {
        order->warp_syncs[warp->first / WARP_SIZE] = order->now;
        return;
    }
    if (!order->seen)
        order->seen = g_malloc0_n(machine->launch.item_count, sizeof *order->seen);
    // Afterwards each lane sees what any of them had written or seen.
    guint32 seen[WARP_SIZE] = {0};
    FOR_EACH_LANE (lane, lanes) {
        EVERY_LANE (other)
            seen[other] = MAX(seen[other], order->seen[warp->first + lane][other]);
        seen[lane] = order->now;
    }
    FOR_EACH_LANE (lane, lanes)
        memcpy(order->seen[warp->first + lane], seen, sizeof seen);
}

static Links release(Machine *machine, unsigned lane, const Fence *fence)
{
    const GroupOrder *order = machine->group->order;
    const guint32 first = machine->warp->first;
    Node node = {{item_order(machine, first + lane)->known},
                 .fences = {order->last_fence[SPACE_GLOBAL], order->last_fence[SPACE_LOCAL]},
                 .spaces = fence->spaces & ALL_SPACES};
    const guint32 synced = order->warp_syncs[first / WARP_SIZE];
    FOR_EACH_LANE (other, synced || order->seen ? machine->warp->present : 1U << lane) {
        node.who = item_identity(machine, first + other);
        node.time = other == lane ? order->now
                                  : MAX(synced, order->seen ? order->seen[first + lane][other] : 0);
        if (node.time > MIN(node.fences[0], node.fences[1]))
            node.before[0] = add_node(machine->ordering, node);
    }
    return (Links){fence->is_narrow ? 0 : node.before[0], node.before[0]};
}

static void acquire(Machine *machine, ItemOrder *item, Links links, const Fence *fence)
{
    item->known = join(machine->ordering, item->known, links.near);
    if (!fence->is_narrow)
        item->known = join(machine->ordering, item->known, links.wide);
}

void run_fence(Machine *machine, const Op *op)
{
    const Fence *fence = op->detail;
    machine->group->order->has_fenced = true;
    machine->group->order->now++;
    FOR_EACH_LANE (lane, machine->launch.kernel->releases ? machine->lanes : 0) {
        ItemOrder *item = item_order(machine, machine->warp->first + lane);
        if (fence->acquires)
            acquire(machine, item, item->observed, fence);
        if (fence->releases)
            item->released =
                join_both(machine->ordering, item->released, release(machine, lane, fence));
    }
}

void ordering_atomic(Machine *machine, unsigned lane, const Region *region, guint32 offset,
                     const Fence *fence, bool reads, bool writes)
{
    Ordering *ordering = machine->ordering;
    ItemOrder *item = item_order(machine, machine->warp->first + lane);
    // Each group that is under way has its own copy of a local region.
    gpointer key = region->bytes + offset;
    Location *location = g_hash_table_lookup(ordering->locations, key);
    if (!location) {
        location = g_new0(Location, 1);
        g_hash_table_insert(ordering->locations, key, location);
    }
    if (location->group != machine->group->id)
        location->passed = (Links){region->space == SPACE_LOCAL ? 0 : location->passed.wide, 0};
    location->group = machine->group->id;
    if (reads && fence->acquires)
        acquire(machine, item, location->passed, fence);
    else if (reads)
        item->observed = join_both(ordering, item->observed, location->passed);
    if (!writes)
        return;
    machine->group->order->now += fence->releases;
    const Links own = fence->releases ? release(machine, lane, fence) : (Links){0};
    // An update carries on what earlier ones released, and a store does not.
    location->passed = join_both(ordering, reads ? location->passed : (Links){0},
                                 join_both(ordering, item->released, own));
}

bool ordering_copy_is_pending(const GroupOrder *order, guint32 time)
{
    for (guint i = 0; i < order->copies->len; i++)
        if (g_array_index(order->copies, PendingCopy, i).time == time)
            return true;
    return false;
}

static gpointer time_key(guint32 id, bool is_group, Space space)
{
    return GSIZE_TO_POINTER(((gsize)id * 2 + is_group) * SPACE_COUNT + space);
}

static guint32 time_of(const Ordering *ordering, gpointer key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(ordering->times, key));
}

static void raise_time(Ordering *ordering, gpointer key, guint32 time)
{
    if (time > time_of(ordering, key))
        g_hash_table_insert(ordering->times, key, GUINT_TO_POINTER(time));
}

static void visit_next(Machine *machine)
{
    Ordering *ordering = machine->ordering;
    const Link link = g_array_index(ordering->frontier, Link, ordering->next++);
    Node *node = &g_array_index(ordering->nodes, Node, link);
    if (!link || node->visit == ordering->visit)
        return;
    node->visit = ordering->visit & 0x1FFFFFFF;
    g_array_append_vals(ordering->frontier, node->before, 2);
    for (Space space = SPACE_GLOBAL; space <= SPACE_LOCAL; space++) {
        if (!(node->spaces >> space & 1))
            continue;
        raise_time(ordering, time_key(node->who, false, space), node->time);
        raise_time(ordering, time_key(node->who / (machine->launch.item_count + 1), true, space),
                   node->fences[space - SPACE_GLOBAL]);
    }
    machine->facts->steps += 16;
}

bool ordering_by_acquire(Machine *machine, guint32 index, guint32 earlier, guint32 time,
                         Space space)
{
    Ordering *ordering = machine->ordering;
    if (!machine->group->order->items || index == machine->launch.item_count)
        return false;
    const Link known = item_order(machine, index)->known;
    if (known != ordering->start) {
        ordering->start = known;
        ordering->visit++;
        ordering->next = 0;
        g_array_append_val(g_array_set_size(ordering->frontier, 0), known);
        g_hash_table_remove_all(ordering->times);
    }
    const guint32 group = earlier / (machine->launch.item_count + 1);
    while (time >= time_of(ordering, time_key(earlier, false, space)) &&
           time >= time_of(ordering, time_key(group, true, space))) {
        if (ordering->next == ordering->frontier->len)
            return false;
        visit_next(machine);
    }
    return true;
}
