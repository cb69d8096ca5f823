#include "report/json.h"
#include "grade/stored_result.h"
#include "report/profile/parts.h"
#include "run/vocabulary.h"

static void add_lines(cJSON *root, const GArray *lines)
{
    cJSON *list = cJSON_AddArrayToObject(root, "lines");
    for (guint i = 0; i < lines->len; i++) {
        const LineProfile *line = &g_array_index(lines, LineProfile, i);
        cJSON *entry = json_append_object(list);
        json_add_integer(entry, "line", line->line);
        cJSON *counts = cJSON_AddObjectToObject(entry, "counts");
        for (CountKind kind = FIRST_WARP_COUNT; kind < COUNT_KINDS; kind++)
            json_add_integer(counts, count_names[kind], line->counts[kind]);
        if (line->runs)
            cJSON_AddNumberToObject(entry, "active_lanes",
                                    (double)line->lanes / (double)line->runs);
    }
}

static void add_worst(cJSON *root, Cost worst, const Source *source)
{
    cJSON *entry = cJSON_AddObjectToObject(root, "worst");
    g_autofree char *advice = cost_advice(worst), *reworded = reword(source->language, advice);
    json_add_integer(entry, "line", worst.line->line);
    json_add_text(entry, "count", count_names[worst.kind]);
    json_add_text(entry, "advice", reworded);
}

static void add_resources(cJSON *root, const RunFacts *facts, const Card *card)
{
    const double intensity = arithmetic_intensity(facts, facts->float_operations);
    json_add_integer(root, "float_operations", facts->float_operations);
    json_add_integer(root, "integer_operations", facts->integer_operations);
    if (intensity >= 0)
        cJSON_AddNumberToObject(root, "arithmetic_intensity", intensity);
    json_add_integer(root, "group_size", facts->group_items);
    json_add_integer(root, "local_bytes", facts->group_local_bytes);
    const Occupancy occupancy = occupancy_on(card, facts->group_items, facts->group_local_bytes);
    cJSON *entry = cJSON_AddObjectToObject(root, "occupancy");
    json_add_text(entry, "card", card->key);
    json_add_integer(entry, "groups", occupancy.groups);
    json_add_integer(entry, "percent", occupancy.percent);
}

cJSON *profile_json(const Profile *profile, const Source *source, const Card *card)
{
    const Run *run = profile->run;
    cJSON *root = report_json_new();
    json_add_text(root, "file", source->path);
    json_add_text(root, "case", profile->case_name);
    report_json_add_findings(root, run->findings, source->path);
    if (run->findings->len > 0 && run->lines->len == 0)
        return root;
    cJSON_AddBoolToObject(root, "wrong_output", profile->output_is_wrong);
    counts_write(root, "counts", run->facts.counts);
    if (profile->has_reference)
        counts_write(root, "reference_counts", profile->reference.counts);
    add_lines(root, run->lines);
    const Cost worst = worst_cost(profile);
    if (worst.line && cost_waste(worst) > 0)
        add_worst(root, worst, source);
    add_resources(root, &run->facts, card);
    return root;
}
