// Decides which lanes run next. A warp runs until it must wait, and a work-group until it ends.
//
// Other orders matter only where atomics are, so the other schedules differ only at EXIT_POLL: they
// switch warps there, let later work-groups overtake, or run the lanes of a warp one at a time. A
// kernel that is right gives a right result in each.
#pragma once

#include "inspector/machine/machine.h"

// In every schedule, one that keeps polling may be waiting for another, and so gives way.
enum { POLLS_BETWEEN_WARPS = 16, POLLS_BETWEEN_GROUPS = 4 * POLLS_BETWEEN_WARPS };

// Runs the launch that the machine has been set up for.
void schedule_launch(Machine *machine);
// Lets waiting lanes go on, after the block that they wait at.
void schedule_release(const Machine *machine, Warp *warp, Lanes lanes);
// All lanes of the warp are at the start, or have passed a barrier.
void schedule_regroup(const Machine *machine, Warp *warp);
// A hash of what decides when the warp next gives way.
guint64 schedule_state(const Warp *warp);

// The warp's lanes that are in this state.
Lanes warp_lanes(const Warp *warp, PathState state);
// The path of a lane that has not returned, or NULL.
const Path *warp_path(const Warp *warp, unsigned lane);
