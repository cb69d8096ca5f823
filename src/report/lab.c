#include "report/lab.h"

#include "bank/own_plan.h"
#include "bank/plan_comment.h"
#include "bank/tiers.h"
#include "grade/stored_tiers.h"
#include "judge/costs.h"
#include "report/table.h"
#include "run/vocabulary.h"

// The last column is prose, so the table keeps to the width of prose.
static void add_wrapped_table(Page *page, const Table *table)
{
    g_autoptr(GPtrArray) lines = table_lines(table, room_within(page->width, 2));
    page_add_block(page, "  ", lines);
}

static char *describe_demand(const Exercise *exercise, const Tier *tier)
{
    GString *text = g_string_new(NULL);
    if (tier->after >= 0)
        g_string_printf(text, "after \"%s\": ", exercise->tiers[tier->after].name);
    if (tier->time > 0)
        g_string_append_printf(text, "on a GPU, at most %g times the reference's time", tier->time);
    for (CountKind kind = 0, shown = 0; kind < COUNT_KINDS; kind++) {
        const char *limit = json_get_text(tier->budget, count_names[kind]);
        g_autofree char *label = count_wording(kind, exercise->language);
        if (limit)
            g_string_append_printf(text, "%s%s at most %s", shown++ ? "; " : "", label, limit);
    }
    return g_string_free(text, FALSE);
}

static void add_tier_rules(Page *page, const Exercise *exercise)
{
    g_auto(Table) table = table_of(3, ALIGN_LEFT);
    table_add(&table, STYLE_PLAIN, RIGHT_TIER);
    table_add(&table, STYLE_PLAIN, "%g", exercise_right_points(exercise));
    table_add(&table, STYLE_PLAIN, "every case passes; the other tiers need this one");
    for (guint i = 0; i < exercise->tier_count; i++) {
        g_autofree char *demand = describe_demand(exercise, &exercise->tiers[i]);
        table_add(&table, STYLE_PLAIN, "%s", exercise->tiers[i].name);
        table_add(&table, STYLE_PLAIN, "+%g", exercise->tiers[i].points);
        table_add(&table, STYLE_PLAIN, "%s", demand);
    }
    page_add_gap(page);
    page_say(page, STYLE_BOLD, "Points, %g in all", exercise->points);
    add_wrapped_table(page, &table);
}

static void add_plan_rules(Page *page, const Exercise *exercise)
{
    const cJSON *rules = exercise->plan_rules, *name = NULL;
    g_autoptr(GPtrArray) buffers = own_plan_buffer_names(exercise);
    g_autofree char *all = g_strjoinv(", ", (char **)buffers->pdata);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "You may choose your own kernels and launches, in a comment that starts with "
                    "`" PLAN_OPENING "`. It may use the buffers %s",
                    all);
    cJSON_ArrayForEach (name, json_get(rules, "params"))
        g_string_append_printf(text, "%s%s",
                               name->prev->next ? ", "
                               : name->next     ? ", and the params "
                                                : ", and the param ",
                               name->valuestring);
    g_string_append_c(text, '.');
    if (json_get(rules, "launches"))
        g_string_append_printf(text, " Launches: at most %s.", json_get_text(rules, "launches"));
    if (json_get(rules, "scratch_bytes"))
        g_string_append_printf(text, " Bytes of scratch buffers: at most %s.",
                               json_get_text(rules, "scratch_bytes"));
    page_add_gap(page);
    page_add_wrapped(page, STYLE_PLAIN, "", text->str);
}

void page_add_lab_rules(Page *page, const Exercise *exercise)
{
    if (exercise->tier_count > 0)
        add_tier_rules(page, exercise);
    if (exercise->plan_rules)
        add_plan_rules(page, exercise);
}

void json_add_lab_rules(cJSON *object, const Exercise *exercise)
{
    static const char *const fields[] = {"tiers", "own_plan"};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        cJSON_AddItemToObject(
            object, fields[i],
            cJSON_Duplicate(json_get(exercise->definition->root, fields[i]), true));
}

double tier_score(const Result *result, const TierResult *tier)
{
    return score_round(tier_earned(tier) * result->max_score);
}

static char *describe_figures(const Result *result, const TierResult *tier)
{
    GString *text = g_string_new(tier->why);
    if (tier->why || tier->state == TIER_LOCKED || !tier->case_name)
        return g_string_free(text, FALSE);
    g_string_printf(text, "In \"%s\": ", tier->case_name);
    if (tier->time > 0)
        g_string_append_printf(text, "%.2f times the reference's time (at most %g)", tier->time,
                               tier->time_limit);
    for (guint i = 0; i < tier->measures->len; i++) {
        const Measure *measure = &g_array_index(tier->measures, Measure, i);
        g_autofree char *label = count_wording(measure->kind, result_language(result));
        g_string_append_printf(text, "%s%lu %s (at most %lu)", i ? ", " : "", measure->count, label,
                               measure->limit);
    }
    return g_string_free(text, FALSE);
}

// One step at a time: the first count that is over.
static void add_advice(Page *page, const Result *result)
{
    const TierResult *tier = tiers_find(result->tiers, TIER_MISSED);
    for (guint i = 0; tier && i < tier->measures->len; i++) {
        const Measure *measure = &g_array_index(tier->measures, Measure, i);
        if (measure->count <= measure->limit)
            continue;
        g_autofree char *label = count_wording(measure->kind, result_language(result));
        g_autofree char *place =
            measure->line ? g_strdup_printf("line %u has the most %s", measure->line, label)
                          : g_strconcat("lower the ", label, NULL);
        g_autofree char *advice = reword(result_language(result), count_advice(measure->kind));
        g_autofree char *text = g_strdup_printf("For \"%s\", %s. %s", tier->name, place, advice);
        page_add_wrapped(page, STYLE_WARNING, "  ", text);
        return;
    }
}

void page_add_tiers(Page *page, const Result *result)
{
    static const Style styles[] = {STYLE_FAINT, STYLE_BAD, STYLE_WARNING, STYLE_GOOD};
    if (result->verdict != VERDICT_PASS && result->score == 0 && !result_awaits_tier(result))
        return;
    g_auto(Table) table = table_of(4, ALIGN_LEFT);
    for (guint i = 0; i < result->tiers->len; i++) {
        const TierResult *tier = result->tiers->pdata[i];
        g_autofree char *figures = describe_figures(result, tier);
        g_autofree char *score = g_strdup_printf("%g", tier_score(result, tier));
        table_add(&table, styles[tier->state], "%s", tier_state_names[tier->state]);
        table_add(&table, STYLE_PLAIN, "%s", tier->name);
        table_add(&table, STYLE_PLAIN, "%s/%g", tier->state == TIER_UNMEASURED ? "?" : score,
                  score_round(tier->share * result->max_score));
        table_add(&table, STYLE_FAINT, "%s", figures);
    }
    if (result->tiers->len > 0)
        add_wrapped_table(page, &table);
    add_advice(page, result);
}

static void add_tier_json(cJSON *entry, const Result *result, TierResult *tier)
{
    json_add_text(entry, "name", tier->name);
    json_add_text(entry, "state", tier_state_names[tier->state]);
    if (tier->state != TIER_UNMEASURED)
        cJSON_AddNumberToObject(entry, "score", tier_score(result, tier));
    cJSON_AddNumberToObject(entry, "max_score", score_round(tier->share * result->max_score));
    json_add_text(entry, "why", tier->why);
    json_add_text(entry, "case", tier->case_name);
    code_array((Codec){entry}, "measures", tier->measures, measure_fields);
    if (tier->time > 0)
        cJSON_AddNumberToObject(entry, "time", tier->time);
    if (tier->time_limit > 0)
        cJSON_AddNumberToObject(entry, "time_limit", tier->time_limit);
}

void json_add_tiers(cJSON *object, const Result *result)
{
    if (result->tiers->len == 0)
        return;
    cJSON *list = cJSON_AddArrayToObject(object, "tiers");
    for (guint i = 0; i < result->tiers->len; i++)
        add_tier_json(json_append_object(list), result, result->tiers->pdata[i]);
}
