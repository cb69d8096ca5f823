// Verifies a lab's tiers: the reference meets them all, and a right solution meets those that its
// file's name promises.
#include "author/verify.h"

#include "bank/tiers.h"

#include <string.h>

// A bit for each of the exercise's tiers.
typedef guint TierSet;

static const TierResult *outcome(const Result *result, guint index)
{
    return result->tiers->pdata[index + 1];
}

static char *describe_miss(const TierResult *tier)
{
    for (guint i = 0; i < tier->measures->len && !tier->why; i++) {
        const Measure *measure = &g_array_index(tier->measures, Measure, i);
        if (measure->count > measure->limit)
            return g_strdup_printf("In \"%s\", %s is %lu, and the budget is %lu.", tier->case_name,
                                   count_names[measure->kind], measure->count, measure->limit);
    }
    return tier->why ? g_strdup(tier->why)
                     : g_strdup_printf("It takes %.2f times the reference's time.", tier->time);
}

// A clock cannot prove that a kernel always misses a tier, so only a budget can be met too often.
static void compare(Verification *verification, const Exercise *exercise, const Result *result,
                    TierSet wanted, const char *role)
{
    for (guint i = 0; i < exercise->tier_count; i++) {
        const TierResult *tier = outcome(result, i);
        const bool is_wanted = wanted >> i & 1;
        g_autofree char *why = describe_miss(tier);
        if (is_wanted && tier->state == TIER_UNMEASURED)
            add_message_at(verification->warnings, exercise,
                           json_get(exercise->definition->root, "tiers"),
                           "\"%s\" was not verified. %s", tier->name, why);
        else if (is_wanted && tier->state == TIER_MISSED)
            notes_add(verification->faults, "%s: %s must meet the tier \"%s\". %s", result->file,
                      role, tier->name, why);
        else if (!is_wanted && tier->state == TIER_MET && tier->time_limit == 0)
            notes_add(verification->faults,
                      "%s: %s must miss the tier \"%s\", but meets it. Rename the file, or tighten "
                      "the budget.",
                      result->file, role, tier->name);
    }
}

void verify_reference_tiers(Verification *verification, const Exercise *exercise,
                            const Result *result)
{
    compare(verification, exercise, result, G_MAXUINT, "the reference");
}

void verify_named_tiers(Verification *verification, const Exercise *exercise, const Result *result)
{
    g_autofree char *file = g_path_get_basename(result->file);
    char *end = strstr(file, "--");
    if (!end || exercise->tier_count == 0)
        return;
    *end = '\0';
    g_auto(GStrv) names = g_strsplit(file, "+", -1);
    TierSet wanted = 0;
    for (char **name = names; *name; name++) {
        int index = exercise_find_tier(exercise, *name);
        if (index < 0 && !g_str_equal(*name, RIGHT_TIER)) {
            notes_add(
                verification->faults,
                "%s: there is no tier \"%s\"; name it TIER--WHAT, TIER+TIER--WHAT, or " RIGHT_TIER
                "--WHAT if it meets none",
                result->file, *name);
            return;
        }
        for (; index >= 0; index = exercise->tiers[index].after)
            wanted |= 1U << index;
    }
    compare(verification, exercise, result, wanted, "by its name, this kernel");
}
