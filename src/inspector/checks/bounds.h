// Accesses outside their region or misaligned in it, and indices outside their dimension.
#pragma once

#include "inspector/machine/memory.h"

// The target's region is the nearest to `address`, or NULL.
void bounds_report(Machine *machine, const Target *target, unsigned lane, guint64 address);

// Its input must be below its number. Its detail is the array's root, or NULL for a
// vector.
Handler run_check_index;
// Reports a write to a constant, and an atomic on a private variable.
void bounds_check_space(Machine *machine, const Target *target);
// Reports a copy whose two ranges overlap in part. `op` has the inputs of run_copy.
void bounds_check_overlap(Machine *machine, const Op *op);
