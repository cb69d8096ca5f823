// For each cell and each kind of access, two stamps are kept: the latest, and the one by another
// work-item that is hardest to order. They lie in separate arrays, which take memory only where
// they are used. A cell is as large as the narrowest access to its region.
//
// Between two barriers, local memory is often only read. Such reads are put off, and are stamped
// only if a write comes before the next barrier does.
#include "inspector/checks/races.h"

#include "inspector/checks/ordering.h"
#include "inspector/checks/race_report.h"

#include <string.h>

// The work-item's identity plus one, the time, and the access's index. 0 is an empty slot.
typedef guint64 Stamp;
enum { ACCESS_BITS = 14, TIME_BITS = 24, WHO_SHIFT = ACCESS_BITS + TIME_BITS };
enum { LATEST, OTHER, WIDEST_CELL = 8, MOST_PUT_OFF = 4096 };

// One call of races_check.
typedef struct {
    Target target;
    guint32 first, time; // the warp's, and the group's
    guint32 skip, size;
    Lanes unchanged;
} Touch;

struct History {
    unsigned shift; // from an offset to its cell
    Stamp *stamps[ACCESS_KINDS][2];

    // The rest is for local memory.
    guint32 group;
    guint32 newest[ACCESS_KINDS][2]; // the time of each array's last stamp, plus one
    Touch *put_off;                  // all of one kind
    guint waiting;
};

// What is needed to place an earlier access, copied for the innermost loop.
typedef struct {
    const GroupOrder *order;
    guint32 first; // the stamped identity of the group's work-item 0
    guint32 item_count, last_fence;
    Distance other_group; // earlier groups had other local memory
} Viewpoint;

static inline guint32 stamp_time(Stamp stamp)
{
    return (guint32)(stamp >> ACCESS_BITS) & ((1U << TIME_BITS) - 1);
}

G_ALWAYS_INLINE static inline Distance distance(const Viewpoint *view, Stamp stamp, guint32 index)
{
    const guint32 earlier = (guint32)(stamp >> WHO_SHIFT) - view->first, time = stamp_time(stamp);
    if (earlier >= view->item_count) {
        if (earlier > view->item_count)
            return stamp ? view->other_group : ORDERED;
        return ordering_copy_is_pending(view->order, time) ? SAME_GROUP : ORDERED;
    }
    if (time < view->last_fence || earlier == index)
        return ORDERED;
    if ((earlier ^ index) >= WARP_SIZE || index == view->item_count)
        return SAME_GROUP;
    return ordering_by_warp_sync(view->order, index, earlier, time) ? ORDERED : SAME_WARP;
}

void races_forget(Region *region)
{
    for (size_t i = 0; region->history && i < 2 * (size_t)ACCESS_KINDS; i++)
        g_free(region->history->stamps[i / 2][i % 2]);
    g_free(region->history ? region->history->put_off : NULL);
    g_clear_pointer(&region->history, g_free);
}

static Stamp *stamps_of(const Region *region, AccessKind kind, int which)
{
    Stamp **stamps = &region->history->stamps[kind][which];
    if (G_UNLIKELY(!*stamps))
        *stamps = g_new0(Stamp, (region->size >> region->history->shift) + 1);
    return *stamps;
}

static void split_cells(Region *region, unsigned shift)
{
    g_autofree History *old = region->history;
    region->history = old ? g_memdup2(old, sizeof *old) : g_new0(History, 1);
    memset(region->history->stamps, 0, sizeof region->history->stamps);
    region->history->shift = shift;
    for (size_t i = 0; old && i < 2 * (size_t)ACCESS_KINDS; i++) {
        g_autofree Stamp *wide = old->stamps[i / 2][i % 2];
        for (guint64 cell = 0; wide && cell <= region->size >> shift; cell++)
            if (wide[cell >> (old->shift - shift)])
                stamps_of(region, (AccessKind)(i / 2), (int)(i % 2))[cell] =
                    wide[cell >> (old->shift - shift)];
    }
}

static void fit_cells(const Target *target, guint32 skip, guint32 size)
{
    guint32 all = skip | size | WIDEST_CELL;
    const guint32 assured = (all | target->access->alignment) & -(all | target->access->alignment);
    FOR_EACH_LANE (lane, assured < (all & -all) ? target->lanes : 0)
        all |= target->offsets[lane];
    const unsigned shift = (unsigned)__builtin_ctz(all);
    if (!target->region->history || shift < target->region->history->shift)
        split_cells(target->region, shift);
}

static Viewpoint viewpoint(const Machine *machine, const Region *region)
{
    const GroupOrder *order = machine->group->order;
    return (Viewpoint){order, item_identity(machine, 0) + 1, machine->launch.item_count,
                       order->last_fence[region->space],
                       region->space == SPACE_LOCAL ? ORDERED : OTHER_GROUP};
}

// An atomic that returns a cell's value has seen all earlier atomics on that cell, so whatever
// follows it follows them too. That lets the last to arrive at a counter reset it.
static bool has_seen_atomics(const Machine *machine, const Region *region, guint32 index,
                             guint32 offset)
{
    const Stamp latest =
        region->history->stamps[ACCESS_ATOMIC][LATEST][offset >> region->history->shift];
    const Access *access = machine->launch.kernel->accesses->pdata[latest % (1U << ACCESS_BITS)];
    const Viewpoint view = viewpoint(machine, region);
    return latest && LLVMGetFirstUse(access->site) && distance(&view, latest, index) == ORDERED;
}

static void settle(Machine *machine, const Target *target, guint32 index, guint32 offset,
                   Stamp *stamp, Distance apart)
{
    const GPtrArray *accesses = machine->launch.kernel->accesses;
    const Access *now = target->access, *earlier = accesses->pdata[*stamp % (1U << ACCESS_BITS)];
    const bool both_atomic = now->is_atomic && earlier->is_atomic;
    if (both_atomic && (apart != OTHER_GROUP || !(now->is_narrow || earlier->is_narrow)))
        return;
    if ((now->is_guess && earlier->is_atomic) || (earlier->is_guess && now->is_atomic))
        return;
    if (earlier->kind == ACCESS_ATOMIC && !now->is_atomic &&
        has_seen_atomics(machine, target->region, index, offset))
        return;
    const Race race = {target->region,
                       offset,
                       {earlier, (guint32)(*stamp >> WHO_SHIFT) - 1, stamp_time(*stamp)},
                       {now, item_identity(machine, index), machine->group->order->now},
                       apart};
    if (!race_is_new(machine, &race))
        return;
    if (!ordering_by_acquire(machine, index, race.earlier.who, race.earlier.time,
                             target->region->space))
        race_report(machine, &race);
    else if (now->kind == ACCESS_WRITE)
        *stamp = 0; // whatever is ordered after this write is ordered after that too
}

// Whether the array may hold a stamp that no barrier orders before the present.
static bool is_live(const Machine *machine, const Region *region, AccessKind kind, int which)
{
    const GroupOrder *order = machine->group->order;
    return region->history->stamps[kind][which] &&
           (region->space != SPACE_LOCAL || order->copies->len > 0 ||
            region->history->newest[kind][which] >= order->last_fence[SPACE_LOCAL] + 1);
}

// The arrays of stamps that an access can race with. Those of its own kind come last.
typedef struct {
    Stamp *arrays[2 * ACCESS_KINDS];
    unsigned count, of_other_kinds;
} Rivals;

// Checks each cell against the rivals, and stamps it. Inlined for the usual case of one cell.
G_ALWAYS_INLINE static inline void visit_cells(Machine *machine, const Touch *touch,
                                               const Rivals *rivals, guint32 cells)
{
    const Target *target = &touch->target;
    const Region *region = target->region;
    History *history = region->history;
    const AccessKind kind = target->access->kind;
    const Viewpoint view = viewpoint(machine, region);
    Stamp *const latest = stamps_of(region, kind, LATEST);
    const Stamp *const written =
        kind == ACCESS_READ && rivals->count ? history->stamps[ACCESS_WRITE][LATEST] : NULL;
    const unsigned shift = history->shift;
    const Stamp common =
        (Stamp)touch->time << ACCESS_BITS | MIN(target->access->index, (1U << ACCESS_BITS) - 1);
    history->newest[kind][LATEST] = touch->time + 1;
    FOR_EACH_LANE (lane, target->lanes) {
        const guint32 index = target->by_group ? view.item_count : touch->first + lane;
        const Stamp now = (Stamp)(view.first + index) << WHO_SHIFT | common;
        // Writes of one value leave that value in any order.
        const unsigned tried =
            touch->unchanged >> lane & 1 ? rivals->of_other_kinds : rivals->count;
        const guint32 first = (target->offsets[lane] + touch->skip) >> shift;
        for (guint32 cell = first; cell < first + cells; cell++) {
            // Reading back one's own write adds nothing: what could disturb it races with the
            // write.
            if (written && (written[cell] ^ now) >> ACCESS_BITS == 0)
                continue;
            for (unsigned i = 0; i < tried; i++) {
                const Distance apart = distance(&view, rivals->arrays[i][cell], index);
                if (G_UNLIKELY(apart != ORDERED))
                    settle(machine, target, index, cell << shift, &rivals->arrays[i][cell], apart);
            }
            const Distance apart = distance(&view, latest[cell], index);
            Stamp *other = apart == ORDERED ? NULL : &stamps_of(region, kind, OTHER)[cell];
            if (other && apart >= distance(&view, *other, index)) {
                *other = latest[cell];
                history->newest[kind][OTHER] = touch->time + 1;
            }
            latest[cell] = now;
        }
    }
}

static void visit(Machine *machine, const Touch *touch, const Rivals *rivals)
{
    const guint32 cells = touch->size >> touch->target.region->history->shift;
    if (cells == 1)
        visit_cells(machine, touch, rivals, 1);
    else
        visit_cells(machine, touch, rivals, cells);
}

// Stamps what has been put off, unless a barrier has made that needless.
static void catch_up(Machine *machine, History *history)
{
    for (guint i = 0; i < history->waiting; i++)
        if (history->put_off[i].time >= machine->group->order->last_fence[SPACE_LOCAL])
            visit(machine, &history->put_off[i], &(Rivals){0});
    history->waiting = 0;
}

static Rivals find_rivals(const Machine *machine, const Target *target)
{
    const AccessKind own = target->access->kind;
    const bool meets_own_kind =
        own == ACCESS_WRITE || (own == ACCESS_ATOMIC && machine->launch.kernel->has_narrow_atomics);
    Rivals rivals = {0};
    for (unsigned step = 1; step < (unsigned)ACCESS_KINDS + meets_own_kind; step++) {
        const AccessKind kind = (own + step) % ACCESS_KINDS;
        // Lanes of this very access can race with each other.
        if (kind == own)
            rivals.arrays[rivals.count++] = stamps_of(target->region, kind, LATEST);
        for (int which = kind == own ? OTHER : LATEST; which <= OTHER; which++)
            if (is_live(machine, target->region, kind, which))
                rivals.arrays[rivals.count++] = target->region->history->stamps[kind][which];
        rivals.of_other_kinds = kind == own ? rivals.of_other_kinds : rivals.count;
    }
    return rivals;
}

void races_check(Machine *machine, const Target *target, guint32 skip, guint32 size,
                 Lanes unchanged)
{
    fit_cells(target, skip, size);
    History *history = target->region->history;
    const GroupOrder *order = machine->group->order;
    if (target->region->space == SPACE_LOCAL && history->group != machine->group->id) {
        memset(history->newest, 0, sizeof history->newest);
        history->waiting = 0;
        history->group = machine->group->id;
    }
    if (history->waiting > 0 && (history->waiting == MOST_PUT_OFF ||
                                 history->put_off->target.access->kind != target->access->kind ||
                                 history->put_off->time < order->last_fence[SPACE_LOCAL]))
        catch_up(machine, history);
    const Rivals rivals = find_rivals(machine, target);
    const Touch touch = {*target, machine->warp->first, order->now, skip, size, unchanged};
    if (rivals.count > 0 || target->region->space != SPACE_LOCAL || target->by_group) {
        visit(machine, &touch, &rivals);
        return;
    }
    history->put_off = history->put_off ? history->put_off : g_new(Touch, MOST_PUT_OFF);
    history->put_off[history->waiting++] = touch;
}
