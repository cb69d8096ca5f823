// The counts that budgets cap. An access counts once for each work-item, however wide it is.
#pragma once

#include "inspector/machine/memory.h"

// Constants that a program declares are read through another path.
static inline bool region_is_counted(const Region *region)
{
    enum { GLOBAL_ADDRESS_SPACE = 1 };
    return region->space == SPACE_LOCAL || region->buffer ||
           (region->space == SPACE_GLOBAL && !LLVMIsGlobalConstant(region->variable) &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(region->variable)) == GLOBAL_ADDRESS_SPACE);
}

// A load or a store. Only global and local memory count.
void counts_access(Machine *machine, const Target *target);
// `done` leaves out a compare-and-swap that failed: how often it must try depends on the machine.
void counts_atomic(Machine *machine, const Target *target, Lanes done);
// When the group ends, or the run is stopped.
void counts_end_group(Machine *machine, Group *group);
