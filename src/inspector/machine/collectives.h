// What all work-items of a group do together: barriers, async copies and work-group functions. Each
// waits until the whole group has come, and only a barrier orders memory.
#pragma once

#include "inspector/machine/atomics.h"

// After each kind come its inputs.
typedef enum {
    COLLECTIVE_BARRIER,   // the fence flags
    COLLECTIVE_COPY,      // the destination, the source, the count, their two strides, an event
    COLLECTIVE_WAIT,      // the events
    COLLECTIVE_BROADCAST, // the work-item's index, the value
    COLLECTIVE_REDUCE,    // the value
    COLLECTIVE_SCAN_INCLUSIVE,
    COLLECTIVE_SCAN_EXCLUSIVE,
} CollectiveKind;

enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2, FENCE_IMAGE = 4 };
Spaces spaces_of_fence_flags(guint64 flags);

// The detail of an EXIT_COLLECTIVE. Its inputs that must agree come first, and the round that each
// loop about it is in comes last. All are 64 bits wide, but for a value.
typedef struct {
    CollectiveKind kind;
    guint32 agreeing, rounds;
    AtomicCall combination; // also a broadcast's type
} Collective;

// No work-item can run. Carries out what they wait at, and returns false when they do not go on.
bool collectives_complete(Machine *machine);
