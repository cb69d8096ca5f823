// A work-group's own memory and warps. One that has ended is used again for a later one.
#pragma once

#include "inspector/machine/machine.h"

// Makes it the running group, with every lane at the kernel's start. `spare` may be NULL.
void group_begin(Machine *machine, Group *spare, guint32 id);
void group_end(Machine *machine);
void group_free(Machine *machine, Group *group);

// Room for registers, all zero. Free it with g_aligned_free.
guint8 *frame_new(size_t size);
