// Finds two accesses to one cell, not both reads and not both atomics, that nothing orders.
// It asks what is guaranteed, so the order in which the simulator happens to run does not matter.
#include "worker/inspector/state.h"

#include <string.h>

typedef struct {
    LLVMValueRef site; // NULL in an empty slot
    guint32 who, time;
} Access;

// For each kind: the latest access, and the one by another work-item that is hardest to order.
struct Cell {
    Access latest[ACCESS_KINDS], other[ACCESS_KINDS];
};

typedef enum { ORDERED, SAME_WARP, SAME_GROUP, OTHER_GROUP } Distance;

static Distance distance(const Access *earlier, AccessKind kind, guint32 who, Space space)
{
    if (!earlier->site || earlier->who == who)
        return ORDERED;
    const guint32 index = earlier->who - item_identity(0), own = who - item_identity(0);
    if (index > inspection.item_count)
        return OTHER_GROUP;
    // A value that has been read needs no fence: any barrier keeps a later write from it.
    if (earlier->time <
        (kind == ACCESS_READ ? inspection.last_barrier : inspection.last_fence[space]))
        return ORDERED;
    if (index / WARP_SIZE != own / WARP_SIZE || MAX(index, own) == inspection.item_count)
        return SAME_GROUP;
    return earlier->time < inspection.items[own].seen[index % WARP_SIZE] ? ORDERED : SAME_WARP;
}

static const char *cure(const Access *earlier, const Access *now, Distance apart, Space space,
                        bool both_write)
{
    if (apart == OTHER_GROUP)
        return "They are in different work-groups, which no barrier can order. Give each its own "
               "element, use an atomic, or split the work into two launches.";
    if (earlier->time < inspection.last_barrier)
        return space == SPACE_LOCAL ? "The barrier between them needs CLK_LOCAL_MEM_FENCE."
                                    : "The barrier between them needs CLK_GLOBAL_MEM_FENCE.";
    if (both_write && earlier->site == now->site)
        return "Give each work-item its own element, let only one write, or use an atomic.";
    if (line_of(earlier->site) == line_of(now->site))
        return "If they update one element, use an atomic. If one reads its neighbour's, read into "
               "a variable, call barrier, then write.";
    return space == SPACE_LOCAL
               ? "Put barrier(CLK_LOCAL_MEM_FENCE) between the two, where all work-items reach it."
               : "Put barrier(CLK_GLOBAL_MEM_FENCE) between the two, or write to another buffer.";
}

static void check_against(const Access *earlier, AccessKind earlier_kind, const Access *now,
                          AccessKind kind, const Region *region, guint64 offset)
{
    static const char *const verbs[] = {"reads", "writes", "atomically updates"};
    const Distance apart = distance(earlier, earlier_kind, now->who, region->space);
    if (apart == ORDERED || !is_news(VERDICT_RACE, now->site, earlier->site))
        return;
    if (kind != ACCESS_WRITE && earlier_kind != ACCESS_WRITE &&
        is_guess_for_atomic(kind == ACCESS_READ ? now->site : earlier->site))
        return;
    g_autofree char *element = describe_element(region, (gint64)offset);
    g_autofree char *who = describe_item(now->who), *other = describe_item(earlier->who);
    report(VERDICT_RACE, now->site, earlier->site,
           cure(earlier, now, apart, region->space, kind == earlier_kind),
           "%s %s %s (line %u) and %s %s it (line %u), in no guaranteed order.", who, verbs[kind],
           element, line_of(now->site), other, verbs[earlier_kind], line_of(earlier->site));
}

static void remember(Cell *cell, const Access *now, AccessKind kind, Space space)
{
    if (cell->latest[kind].who != now->who &&
        distance(&cell->latest[kind], kind, now->who, space) >=
            distance(&cell->other[kind], kind, now->who, space))
        cell->other[kind] = cell->latest[kind];
    cell->latest[kind] = *now;
}

static void check_cell(const Region *region, guint64 offset, const Access *now, AccessKind kind,
                       bool same_value)
{
    Cell *cell = &region->cells[offset / region->cell_size];
    // Reading back one's own write adds nothing: whatever could disturb it races with that write.
    const Access *written = &cell->latest[ACCESS_WRITE];
    if (kind == ACCESS_READ && written->who == now->who && written->time == now->time)
        return;
    for (AccessKind earlier = 0; earlier < ACCESS_KINDS; earlier++) {
        // Writes of one value leave that value in any order.
        if (earlier == kind && (kind != ACCESS_WRITE || same_value))
            continue;
        check_against(&cell->latest[earlier], earlier, now, kind, region, offset);
        check_against(&cell->other[earlier], earlier, now, kind, region, offset);
    }
    remember(cell, now, kind, region->space);
}

// Cells are words until the first narrower access, and bytes from then on.
static void fit_cells(Region *region, guint64 offset, guint64 size)
{
    const guint32 needed = (offset | size) % 4 == 0 ? 4 : 1;
    if (region->cells && region->cell_size <= needed)
        return;
    g_autofree Cell *words = region->cells;
    region->cell_size = needed;
    region->cells = g_new0(Cell, region->size / needed + 1);
    for (guint64 i = 0; words && i < region->size; i++)
        region->cells[i] = words[i / 4];
}

void races_check(Region *region, guint64 offset, const SimAccess *access)
{
    const guint32 index = access->by_group ? inspection.item_count : inspection.item->index;
    const Access now = {sim_instruction(), item_identity(index), inspection.now};
    const guint8 *present = access->stored ? sim_contents(region->space, access->address) : NULL;
    fit_cells(region, offset, access->size);
    for (guint64 i = 0; i < access->size; i += region->cell_size)
        check_cell(region, offset + i, &now, access->kind,
                   present && memcmp(present + i, access->stored + i, region->cell_size) == 0);
}
