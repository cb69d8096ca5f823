// What the inspector found each line of a kernel to cost. docs/profiling.md defines the terms.
#pragma once

#include "run/protocol.h"

enum { REQUEST_LANES = 32, SECTOR_BYTES = 32, BANK_COUNT = 32, BANK_BYTES = 4 };

// In the order of their counts. Each has a count of requests, and one of what they cost.
typedef enum {
    TRAFFIC_GLOBAL_LOAD,
    TRAFFIC_GLOBAL_STORE,
    TRAFFIC_LOCAL_LOAD,
    TRAFFIC_LOCAL_STORE,
    TRAFFIC_KINDS
} Traffic;

static inline bool traffic_is_local(Traffic traffic)
{
    return traffic >= TRAFFIC_LOCAL_LOAD;
}

static inline CountKind traffic_requests(Traffic traffic)
{
    return COUNT_GLOBAL_LOAD_REQUESTS + 2 * traffic;
}

// Its sectors, or its conflicts.
static inline CountKind traffic_cost(Traffic traffic)
{
    return traffic_requests(traffic) + 1;
}

// One request that was really made.
typedef struct {
    guint32 lanes; // a bit for each active lane; 0 when there was no request
    guint32 width; // of each lane's access, in bytes
    // Its sectors or its passes over the banks, and the fewest that the same bytes could take.
    guint32 cost, least;
    guint32 addresses[REQUEST_LANES]; // in global memory, or in the work-group's local memory
    guint32 together;                 // how many lanes the banks serve at once
    guint32 warp;                     // in its work-group
    guint32 row_lanes;    // the work-group's size in dimension 0, if it has other dimensions
    char elements[2][48]; // what the first two active lanes touch, such as "tile[1][0]"
} SampleRequest;

typedef struct {
    guint32 line;
    guint64 counts[COUNT_KINDS];   // only those from FIRST_WARP_COUNT on
    guint64 excess[TRAFFIC_KINDS]; // sectors or passes beyond the fewest
    guint64 runs, lanes;           // how often a warp ran it, and the lanes active then, summed
    guint64 steps;                 // its share of the run's
    SampleRequest worst[TRAFFIC_KINDS]; // the costliest request of its most wasteful access
    guint32 parted[2];                  // the lanes that went each way at its most even split
    guint8 parts_at_loop;               // that split is at the test of a loop
} LineProfile;

// An empty list of LineProfile. The inspector's has each line that ran, in order.
static inline GArray *line_profiles_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(LineProfile));
}
