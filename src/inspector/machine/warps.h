// Votes and shuffles, with the meaning of CUDA's _sync calls. A lane waits until every lane in its
// mask has made the same kind of call with the same mask, or has returned. This uses none of the
// kernel's memory and none of its barriers, so it hides no race, invents none, and costs no budget.
#pragma once

#include "inspector/machine/machine.h"

// The number of an EXIT_WARP_CALL. Its inputs are the mask, a value, a lane and a width, as many of
// them as it takes. Its detail is its name in the source.
typedef enum {
    WARP_SYNC,
    WARP_BALLOT,
    WARP_ANY,
    WARP_ALL,
    WARP_MATCH,
    WARP_SHUFFLE,
    WARP_SHUFFLE_UP,
    WARP_SHUFFLE_DOWN,
    WARP_SHUFFLE_XOR,
    WARP_REDUCE, // the first of many: add twice the AtomicOperation, and 1 for signed values
} WarpOperation;

// The running lanes have begun to wait at this call, which is carried out if it can be.
void warps_arrive(Machine *machine, const Op *call);
// No lane of the warp can run. Carries out a call, and returns false when there is none to.
bool warps_complete_last(Machine *machine);

// Gives the lanes that are running.
Handler run_active_lanes;
