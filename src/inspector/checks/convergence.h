// Checks that all the work-items that must meet do: a whole group at a barrier, in the same round
// of each loop, and the lanes of a mask at a warp call. It also notes whether every warp call is
// reached by the whole group, since only then can a device without warps emulate them.
#pragma once

#include "inspector/machine/machine.h"

// No work-item can run. Returns what all of them wait at. NULL when all have returned, or after a
// finding that stops the run.
const Op *convergence_check_group(Machine *machine);
void convergence_end_group(Machine *machine);

// The running lanes have come to this call. False after a finding that stops the run.
bool convergence_check_warp_call(Machine *machine, const Op *call);
// A lane of the caller's mask waits somewhere else.
void convergence_report_mask(Machine *machine, unsigned caller, unsigned absent);
// The origin of what a lane gets when it shuffles from one that takes no part.
guint8 convergence_absent_source(Machine *machine, LLVMValueRef site, unsigned lane,
                                 unsigned source);
