// Happens-before: whether an earlier access is *guaranteed* to be over when another begins.
//
// Each work-group has a logical time, which advances at every barrier, warp_sync and release. An
// access is stamped with its work-item and that time. Barriers and warp_sync are the common cases,
// and comparing times settles them.
//
// Releases and acquires are kept as a graph. A release makes a node that says "all that this
// work-item, and its group, did before this time". An atomic passes nodes on, and an acquire links
// the acquiring work-item to them. The graph is searched only when two accesses would otherwise
// race, so a kernel that merely counts with ordered atomics pays for no search.
#pragma once

#include "inspector/machine/machine.h"

typedef struct ItemOrder ItemOrder;

// An async copy that has not been waited for.
typedef struct {
    guint32 time, event;
    LLVMValueRef site;
} PendingCopy;

struct GroupOrder {
    guint32 now, last_barrier, last_fence[SPACE_COUNT];
    LLVMValueRef last_barrier_site;
    bool has_fenced;
    GArray *copies;             // PendingCopy
    guint32 *warp_syncs;        // for each warp, the time of its last warp_sync of all lanes
    guint32 (*seen)[WARP_SIZE]; // for each work-item, the same with each lane; NULL until needed
    ItemOrder *items;           // NULL until needed
};

// A bit for each Space that a fence orders.
typedef guint32 Spaces;
#define ALL_SPACES (1U << SPACE_GLOBAL | 1U << SPACE_LOCAL)

void ordering_begin_launch(Machine *machine);
void ordering_end_launch(Machine *machine);
void ordering_begin_group(Machine *machine);
void ordering_free_group(Group *group);

void ordering_barrier(Machine *machine, Spaces spaces, LLVMValueRef site);
// Of these lanes of the running warp.
void ordering_warp_sync(Machine *machine, Lanes lanes);

typedef struct {
    bool acquires, releases;
    bool is_narrow; // its scope is one work-group
    Spaces spaces;
} Fence;

// Its detail is a Fence.
Handler run_fence;
// After one lane's atomic. `fence` has the atomic's own order.
void ordering_atomic(Machine *machine, unsigned lane, const Region *region, guint32 offset,
                     const Fence *fence, bool reads, bool writes);

// Whether warp_sync orders an access by work-item `earlier` at `time` before work-item `index`.
static inline bool ordering_by_warp_sync(const GroupOrder *order, guint32 index, guint32 earlier,
                                         guint32 time)
{
    return time < order->warp_syncs[index / WARP_SIZE] ||
           (order->seen && time < order->seen[index][earlier % WARP_SIZE]);
}
bool ordering_copy_is_pending(const GroupOrder *order, guint32 time);
// Whether a release and an acquire do. `earlier` is an identity in the launch.
bool ordering_by_acquire(Machine *machine, guint32 index, guint32 earlier, guint32 time,
                         Space space);
