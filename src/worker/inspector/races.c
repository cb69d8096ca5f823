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

static Distance distance(const Access *earlier, guint32 who, Space space)
{
    if (!earlier->site || earlier->who == who)
        return ORDERED;
    const guint32 index = earlier->who - item_identity(0), own = who - item_identity(0);
    if (index > inspection.item_count)
        return OTHER_GROUP;
    if (earlier->time < inspection.group.last_fence[space])
        return ORDERED;
    if (index / WARP_SIZE != own / WARP_SIZE || MAX(index, own) == inspection.item_count)
        return SAME_GROUP;
    return earlier->time < inspection.group.items[own].seen[index % WARP_SIZE] ? ORDERED
                                                                               : SAME_WARP;
}

typedef struct {
    const Access *access;
    AccessKind kind;
} Party;

// A read and a write of one address expression, the read not after the write.
static bool is_update(Party a, Party b)
{
    LLVMValueRef read = (a.kind == ACCESS_READ ? a : b).access->site;
    LLVMValueRef write = (a.kind == ACCESS_READ ? b : a).access->site;
    return LLVMIsALoadInst(read) && LLVMIsAStoreInst(write) && line_of(read) <= line_of(write) &&
           same_expression(LLVMGetOperand(read, 0), LLVMGetOperand(write, 1));
}

// The student sees a barrier between the two lines, so it is a loop's way back that has none.
static bool wraps_round_barrier(guint32 first_line, guint32 last_line)
{
    LLVMValueRef barrier = inspection.group.last_barrier_site;
    return first_line < line_of(barrier) && line_of(barrier) < last_line;
}

static char *cure_by_barrier(guint32 first_line, guint32 last_line, Distance apart,
                             const char *fence)
{
    if (wraps_round_barrier(first_line, last_line))
        return g_strdup_printf("The barrier on line %u does not hold back the loop's next round. "
                               "Put another barrier after line %u, where all work-items reach it.",
                               line_of(inspection.group.last_barrier_site), last_line);
    const char *aside = "";
    if (inspection.request.warps)
        aside = apart == SAME_WARP
                    ? " Within a warp, warp_sync will do; votes and shuffles order no memory."
                    : " They are in different warps, so warp_sync is not enough.";
    else if (inspection.group.has_called_mem_fence)
        aside = " A mem_fence makes no one wait.";
    if (first_line == last_line)
        return g_strdup_printf("End each round of a loop with barrier(%s). Within one round, read "
                               "into a variable, call barrier, then write.%s",
                               fence, aside);
    return g_strdup_printf("Put barrier(%s) between the two, where all work-items reach it.%s",
                           fence, aside);
}

static char *cure(Party earlier, Party now, Distance apart, Space space)
{
    const char *fence = space == SPACE_LOCAL ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
    const guint32 a = line_of(earlier.access->site), b = line_of(now.access->site);
    if (apart == OTHER_GROUP)
        return g_strdup("They are in different work-groups, which no barrier can order. Give each "
                        "its own element, use an atomic, or split the work into two launches.");
    if (earlier.access->time < inspection.group.last_barrier)
        return g_strdup_printf("The barrier between them needs %s.", fence);
    if (earlier.kind == now.kind && earlier.access->site == now.access->site)
        return g_strdup(
            "Give each work-item its own element, let only one write, or use an atomic.");
    if (is_update(earlier, now))
        return g_strdup_printf("If several work-items update this element, use an atomic.%s",
                               a == b ? "" : " If only one does, put a barrier before its write.");
    if (earlier.kind != ACCESS_WRITE && now.kind != ACCESS_WRITE)
        return g_strdup_printf("Use the value that the atomic returns, or read only after a "
                               "barrier(%s) that follows all the updates.",
                               fence);
    return cure_by_barrier(MIN(a, b), MAX(a, b), apart, fence);
}

static void check_against(const Access *earlier, AccessKind earlier_kind, const Access *now,
                          AccessKind kind, const Region *region, guint64 offset)
{
    static const char *const verbs[] = {"reads", "writes", "atomically updates"};
    const Distance apart = distance(earlier, now->who, region->space);
    if (apart == ORDERED || !is_news(VERDICT_RACE, now->site, earlier->site))
        return;
    if (kind != ACCESS_WRITE && earlier_kind != ACCESS_WRITE &&
        is_guess_for_atomic(kind == ACCESS_READ ? now->site : earlier->site))
        return;
    g_autofree char *element = describe_element(region, (gint64)offset);
    g_autofree char *who = describe_item(now->who), *other = describe_item(earlier->who);
    g_autofree char *advice =
        cure((Party){earlier, earlier_kind}, (Party){now, kind}, apart, region->space);
    report(VERDICT_RACE, now->site, earlier->site, advice,
           "%s %s %s (line %u) and %s %s it (line %u), in no guaranteed order.", who, verbs[kind],
           element, line_of(now->site), other, verbs[earlier_kind], line_of(earlier->site));
}

static void remember(Cell *cell, const Access *now, AccessKind kind, Space space)
{
    if (cell->latest[kind].who != now->who && distance(&cell->latest[kind], now->who, space) >=
                                                  distance(&cell->other[kind], now->who, space))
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
        if (!cell->latest[earlier].site)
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
    const Access now = {access_site(access), item_identity(index), inspection.group.now};
    const guint8 *present = access->stored ? sim_contents(region->space, access->address) : NULL;
    fit_cells(region, offset, access->size);
    for (guint64 i = 0; i < access->size; i += region->cell_size)
        check_cell(region, offset + i, &now, access->kind,
                   present && memcmp(present + i, access->stored + i, region->cell_size) == 0);
}
