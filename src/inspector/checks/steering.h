// Finds what steers some blocks of a kernel: all that their branches and addresses depend on,
// through registers and through memory.
#pragma once

#include "inspector/machine/machine.h"

typedef struct {
    GArray *registers;        // the Operands of those that outlive a block
    guint64 changing_regions; // that steer and that these blocks write, by number modulo 64
} Steering;

// `considered` has a flag for each block.
Steering steering_find(const Launch *launch, const guint8 *considered);
void steering_clear(Steering *steering);
