// The counts that budgets cap. An access counts once for each work-item, however wide it is.
#pragma once

#include "inspector/machine/memory.h"

// A load or a store. Only buffers and local memory count.
void counts_access(Machine *machine, const Target *target);
// `done` leaves out a compare-and-swap that failed: how often it must try depends on the machine.
void counts_atomic(Machine *machine, const Target *target, Lanes done);
// When the group ends, or the run is stopped.
void counts_end_group(Machine *machine, Group *group);
