// How many warps a card's multiprocessor can hold at once, given the size of a work-group and its
// local memory. Registers can lower that further, but only the card's own compiler knows them.
#pragma once

#include "base/error.h"

typedef struct {
    const char *key, *name;
    guint warps, groups, local_kibibytes; // that one multiprocessor holds
    guint reserved_bytes, unit_bytes;     // of local memory, for each work-group
} Card;

const Card *default_card(void);
const Card *card_named(const char *key, GError **error);

typedef enum { LIMIT_NONE, LIMIT_GROUP_SIZE, LIMIT_LOCAL_MEMORY } OccupancyLimit;

typedef struct {
    guint groups, percent;
    OccupancyLimit limit;
} Occupancy;

Occupancy occupancy_on(const Card *card, guint group_items, guint local_bytes);
