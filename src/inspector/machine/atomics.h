// Atomics. The lanes of a warp take their turns in order, or in reverse in a reversed schedule.
#pragma once

#include "inspector/checks/ordering.h"
#include "inspector/prepare/atomic.h"

typedef struct {
    AtomicOperation operation;
    ScalarType type;
    bool is_signed;
    Fence fence;
} AtomicCall;

// What the operation makes of an old value and an operand. Work-group functions use it too.
guint64 atomic_combine(const AtomicCall *call, guint64 old, guint64 operand);

// Its inputs are the address, the operand and, for a swap, the expected value. It gives the old
// value.
Handler run_atomic;
