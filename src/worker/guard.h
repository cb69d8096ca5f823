// A guard zone lies on each side of a buffer on a device. A kernel that writes just outside the
// buffer changes it.
#pragma once

#include "run/protocol.h"

// A multiple of every device's alignment for buffers.
enum { GUARD_SIZE = 65536 };

// What a zone holds before the kernel runs.
void guard_fill(guint8 zone[GUARD_SIZE]);
// Adds a finding if it holds anything else. `offset` counts from the start of the first zone.
void guard_check(const guint8 zone[GUARD_SIZE], size_t offset, const PlanBuffer *buffer,
                 GArray *findings);
