// A `restrict` pointer promises that, while its function runs, what is changed through it is
// touched through no other pointer, and the other way round. A compiler then keeps old values in
// registers.
//
// Most kernels keep the promise by pointing at different buffers, which shows before they run. Only
// where a pointer and another may share a region is each access logged.
#pragma once

#include "inspector/machine/memory.h"

void aliasing_begin_launch(Machine *machine);
void aliasing_end_launch(Machine *machine);
// As memory_touch.
void aliasing_check(Machine *machine, const Target *target, guint32 skip);

// The function of the `restrict` pointer with this number begins.
Handler run_enter_restrict;
