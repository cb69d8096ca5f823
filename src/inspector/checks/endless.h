// Ends a run that takes too long, and proves where it can that it would never end.
//
// The proof is that the machine comes back to a state that it has been in. Now and then a *window*
// opens, in which each jump backwards hashes the state: where every lane is, and the registers that
// *steer*, which are those that a branch or an address of the running code depends on. A sum that
// keeps growing steers nothing, and is left out. Brent's method finds a repeat with one saved hash.
// The memory that steers is hashed only when all else has repeated.
#pragma once

#include "inspector/machine/machine.h"

typedef struct Endless {
    guint64 next_look; // the step from which jumps are looked at
    guint8 *visited;   // for each block, whether it has run in this window
    struct Window *window;
    guint64 next_window;
} Endless;

void endless_begin_launch(Machine *machine);
void endless_end_launch(Machine *machine);
void endless_look(Machine *machine, guint32 target, LLVMValueRef site);
// The running warp has stopped for now.
void endless_leave_warp(Machine *machine);

// The running lanes are about to jump back to `target`, or to begin.
static inline void endless_check(Machine *machine, guint32 target, LLVMValueRef site)
{
    if (G_UNLIKELY(machine->facts->steps >= MIN(machine->endless->next_look, machine->step_limit)))
        endless_look(machine, target, site);
}
