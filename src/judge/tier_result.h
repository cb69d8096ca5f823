// How a kernel did in one tier of an exercise's score.
#pragma once

#include "run/protocol.h"

typedef enum {
    TIER_LOCKED, // the kernel is not right, or has not met the tier that this one follows
    TIER_MISSED,
    TIER_UNMEASURED, // this machine cannot tell, so it is neither earned nor lost
    TIER_MET
} TierState;

// Indexed by TierState, and NULL-terminated.
extern const char *const tier_state_names[];

typedef struct {
    CountKind kind;
    guint64 count, limit;
    guint32 line; // the costliest, or 0
} Measure;

typedef struct {
    char *name;
    double share; // of the exercise's points
    TierState state;
    double part; // how much of a missed tier is earned all the same: credit by case
    char *why;   // what the figures do not say, or NULL
    // The figures, which are never a hidden case's.
    char *case_name;
    GArray *measures;        // Measure
    double time, time_limit; // multiples of the reference's; 0 where there is none
} TierResult;

TierResult *tier_result_new(void);
void tier_result_free(TierResult *tier);

// As a share of the exercise's points.
double tier_earned(const TierResult *tier);
bool measures_are_over(const GArray *measures);
// The first of these TierResults that is in this state, or NULL.
const TierResult *tiers_find(const GPtrArray *tiers, TierState state);
// The one with this name, or NULL.
const TierResult *tiers_named(const GPtrArray *tiers, const char *name);
// Whether a better kernel would earn more here.
bool tiers_have_room(const GPtrArray *tiers);

// What one line of a kernel costs.
typedef struct {
    guint32 line;
    guint64 counts[COUNT_KINDS]; // only those from FIRST_WARP_COUNT on
} LineCounts;
