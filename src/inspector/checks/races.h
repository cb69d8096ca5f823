// Finds two accesses to one cell, not both reads and not both atomics, that nothing orders. It asks
// what is guaranteed, so the order in which the inspector happens to run them does not matter.
#pragma once

#include "inspector/machine/memory.h"

// As memory_touch.
void races_check(Machine *machine, const Target *target, guint32 skip, guint32 size,
                 Lanes unchanged);
// The end of a launch orders everything before it.
void races_forget(Region *region);

// The most that a stamp has room for.
enum { RACES_TIME_LIMIT = (1 << 24) - (1 << 16) };
