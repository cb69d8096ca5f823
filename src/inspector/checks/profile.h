// Counts what warps do: their requests to memory, what those cost, and their branches. While the
// kernel runs, a tally is kept for each access and each block. They become totals and lines at the
// end, in profile_lines.c.
#pragma once

#include "inspector/checks/request_cost.h"
#include "inspector/machine/memory.h"
#include "run/profile.h"

typedef struct {
    guint64 runs, lanes, divergent;
    Lanes parted[2]; // the most even split
} BlockTally;

typedef struct {
    guint64 requests, lanes, cost, least;
    SampleRequest worst;
} RequestTally;

typedef struct {
    // An access nearly always repeats its last pattern at another place, so its costs are kept.
    guint32 pattern[WARP_SIZE]; // each active lane's distance from the first; 0 for the others
    Lanes pattern_lanes;
    guint32 pattern_kind;            // its width, and whether it is local
    RequestCost costs[SECTOR_BYTES]; // by the first lane's place in its sector; 0 until known
    RequestTally tallies[2];         // in global memory, and in local

    // A request whose lanes point into several regions arrives in parts.
    Lanes seen, waiting[2];
    guint32 addresses[WARP_SIZE];
} AccessTally;

typedef struct {
    const Kernel *kernel;
    BlockTally *blocks;
    AccessTally **accesses; // NULL until one counts
} KernelTally;

typedef struct Profiler {
    KernelTally now;
    GArray *kernels;                  // KernelTally
    guint32 *bases;                   // each region's address in its space, by number
    guint64 steps_before, most_steps; // when this launch began; of the longest one
    guint32 local_bytes;              // of each work-group in this launch
} Profiler;

Profiler *profiler_new(const Machine *machine);
void profiler_free(Profiler *profiler);

void profile_begin_launch(Machine *machine);
void profile_end_launch(Machine *machine);
// Any target of a load or a store.
void profile_access(Machine *machine, const Target *target);
// Of `all` the lanes, `some` go one way at the end of this block, and the rest do not.
void profile_divergence(Machine *machine, guint32 block, Lanes some, Lanes all);

static inline void profile_block(const Machine *machine, guint32 block, Lanes lanes)
{
    BlockTally *tally = &machine->profiler->now.blocks[block];
    tally->runs++;
    tally->lanes += (guint64)__builtin_popcount(lanes);
}

// profile_lines.c: fills in the totals, and appends a LineProfile for each line that ran.
void profile_finish(const Machine *machine, GArray *lines);
