#include "judge/tier_result.h"

const char *const tier_state_names[] = {"locked", "missed", "unmeasured", "met", NULL};

TierResult *tier_result_new(void)
{
    TierResult *tier = g_new0(TierResult, 1);
    tier->measures = g_array_new(FALSE, TRUE, sizeof(Measure));
    return tier;
}

void tier_result_free(TierResult *tier)
{
    g_free(tier->name);
    g_free(tier->why);
    g_free(tier->case_name);
    g_array_unref(tier->measures);
    g_free(tier);
}

double tier_earned(const TierResult *tier)
{
    return tier->share * (tier->state == TIER_MET ? 1 : tier->part);
}

bool measures_are_over(const GArray *measures)
{
    for (guint i = 0; i < measures->len; i++)
        if (g_array_index(measures, Measure, i).count > g_array_index(measures, Measure, i).limit)
            return true;
    return false;
}

const TierResult *tiers_find(const GPtrArray *tiers, TierState state)
{
    for (guint i = 0; i < tiers->len; i++)
        if (((const TierResult *)tiers->pdata[i])->state == state)
            return tiers->pdata[i];
    return NULL;
}

bool tiers_have_room(const GPtrArray *tiers)
{
    return tiers_find(tiers, TIER_MISSED) || tiers_find(tiers, TIER_LOCKED);
}

const TierResult *tiers_named(const GPtrArray *tiers, const char *name)
{
    for (guint i = 0; i < tiers->len; i++)
        if (g_str_equal(((const TierResult *)tiers->pdata[i])->name, name))
            return tiers->pdata[i];
    return NULL;
}
