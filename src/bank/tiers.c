#include "bank/tiers.h"

#include <math.h>

int exercise_find_tier(const Exercise *exercise, const char *name)
{
    for (guint i = 0; i < exercise->tier_count; i++)
        if (g_strcmp0(exercise->tiers[i].name, name) == 0)
            return (int)i;
    return -1;
}

double exercise_right_points(const Exercise *exercise)
{
    double left = exercise->points;
    for (guint i = 0; i < exercise->tier_count; i++)
        left -= exercise->tiers[i].points;
    return round(left * 1e6) / 1e6 + 0.0; // never -0
}

// It is part of file names, where "--" and "+" have a meaning.
static const char *read_tier_name(Reader *reader, const cJSON *node, const Exercise *exercise)
{
    const char *name = read_string(reader, node);
    if (name && !g_regex_match_simple("^(?=.{1,40}\\z)[a-z0-9]+(?:[-_][a-z0-9]+)*\\z", name, 0, 0))
        reader_fault(reader, node,
                     "must be up to 40 small letters, digits and single hyphens, as in "
                     "\"no-conflicts\"");
    else if (g_strcmp0(name, RIGHT_TIER) == 0)
        reader_fault(reader, node,
                     "needs no tier: a right kernel earns what the tiers leave of \"points\"");
    else if (name && exercise_find_tier(exercise, name) >= 0)
        reader_fault(reader, node, "an earlier tier has this name; rename one");
    return name;
}

static Tier read_tier(Reader *reader, const cJSON *node, const Exercise *exercise)
{
    const cJSON *after = json_get(node, "after"), *time = json_get(node, "time");
    const cJSON *budget = json_get(node, "budget");
    const Tier tier = {
        .name = read_tier_name(reader, read_required(reader, node, "name"), exercise),
        .points = read_amount(reader, read_required(reader, node, "points"), 0),
        .after = read_string(reader, after) ? exercise_find_tier(exercise, after->valuestring) : -1,
        .time = read_amount(reader, time, 0),
        .budget = budget};
    g_autofree char *counts = g_strjoinv(" ", (char **)count_names);
    if (read_object(reader, budget, counts) && !budget->child)
        reader_fault(reader, budget, "is empty; name a count");
    if (cJSON_IsString(after) && tier.after < 0)
        reader_fault(reader, after, "must be the name of an earlier tier");
    else if (tier.after >= 0 && exercise->tiers[tier.after].time > 0 && !time)
        reader_fault(reader, after, "a budget cannot wait for a time, which needs a GPU");
    if (!budget == !time)
        reader_fault(reader, node, "needs \"budget\" or \"time\", and only one of them");
    if (time && tier.time < 1)
        reader_fault(reader, time,
                     "is a multiple of the reference's time, so it must be 1 or more");
    return tier;
}

void read_tiers(Reader *reader, Exercise *exercise)
{
    const cJSON *list = json_get(exercise->definition->root, "tiers");
    for (const cJSON *node = read_list(reader, list, 1, MOST_TIERS) ? list->child : NULL; node;
         node = node->next) {
        if (!read_object(reader, node, "name points budget time after"))
            continue;
        const Tier tier = read_tier(reader, node, exercise);
        exercise->tiers[exercise->tier_count++] = tier;
    }
    const double left = exercise_right_points(exercise);
    if (exercise->tier_count > 0 && (left < 0 || exercise->points == 0))
        reader_fault(reader, list,
                     "are worth %g points, and the exercise has %g; its \"points\" must cover the "
                     "tiers and what a right kernel earns",
                     exercise->points - left, exercise->points);
}

void read_case_scoring(Reader *reader, const cJSON *override, Case *test)
{
    const Exercise *exercise = test->exercise;
    const double visible =
        read_amount(reader, json_get(exercise->definition->root, "visible_weight"), 1);
    test->weight = read_amount(reader, json_get(override, "weight"), test->hidden ? 1 : visible);
    test->is_tiered = read_flag(reader, json_get(override, "tiers"), true) && test->inspect &&
                      exercise->tier_count > 0;
    for (guint i = 0; i < exercise->tier_count; i++) {
        for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
            const cJSON *limit =
                test->is_tiered ? json_get(exercise->tiers[i].budget, count_names[kind]) : NULL;
            test->tier_budgets[i][kind] =
                limit ? read_size(reader, limit, test->params, 0, G_MAXINT64) : NO_BUDGET;
        }
    }
}

void check_scoring(Reader *reader, const Exercise *exercise, const GPtrArray *cases)
{
    const cJSON *root = exercise->definition->root;
    bool has_budget = false, is_measured = false;
    double weight = 0;
    for (guint i = 0; i < exercise->tier_count; i++)
        has_budget |= exercise->tiers[i].budget != NULL;
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        is_measured |= test->is_tiered && !test->hidden;
        weight += test->weight;
    }
    if (has_budget && !is_measured)
        reader_fault(reader, json_get(root, "tiers"),
                     "no visible case counts towards them; one must be inspected, and not say "
                     "\"tiers\": false");
    if (weight == 0 && !exercise->bank->is_published)
        reader_fault(reader,
                     json_get(root, json_get(root, "visible_weight") ? "visible_weight" : "cases"),
                     "no case has any weight; add a hidden case, or give one a \"weight\"");
}
