// Accesses outside their region or misaligned in it, and indices outside their dimension.
#pragma once

#include "inspector/machine/memory.h"

// The target's region is the nearest to `address`, or NULL.
void bounds_report(Machine *machine, const Target *target, unsigned lane, guint64 address);

// Its input must be below its number. Its detail is the array's root, or NULL for a
// vector.
Handler run_check_index;
