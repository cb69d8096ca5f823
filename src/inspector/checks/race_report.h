// The words for a race, and the cure that fits it.
#pragma once

#include "inspector/machine/machine.h"

// How far apart two work-items are that no barrier orders.
typedef enum { ORDERED, SAME_WARP, SAME_GROUP, OTHER_GROUP } Distance;

typedef struct {
    const Access *access;
    guint32 who, time;
} Party;

typedef struct {
    const Region *region;
    guint32 offset;
    Party earlier, now;
    Distance apart;
} Race;

bool race_is_new(const Machine *machine, const Race *race);
void race_report(Machine *machine, const Race *race);
