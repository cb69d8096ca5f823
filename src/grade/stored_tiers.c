#include "grade/stored_tiers.h"

// An unknown word reads as the first.
static void code_word(Codec codec, const char *name, const char *const *words, guint *index)
{
    const char *word = words[*index];
    code_interned(codec, name, &word);
    for (guint i = 0; codec.reading && words[i]; i++)
        *index = g_strcmp0(word, words[i]) == 0 ? i : *index;
}

void measure_fields(Codec codec, gpointer data)
{
    Measure *measure = data;
    code_word(codec, "name", count_names, &measure->kind);
    code_wide(codec, "count", &measure->count);
    code_wide(codec, "limit", &measure->limit);
    if (codec.reading || measure->line)
        code_count(codec, "line", &measure->line);
}

void line_counts_fields(Codec codec, gpointer data)
{
    LineCounts *line = data;
    code_count(codec, "line", &line->line);
    const Codec counts = {codec.reading ? (cJSON *)json_get(codec.object, "counts")
                                        : cJSON_AddObjectToObject(codec.object, "counts"),
                          codec.reading};
    for (CountKind kind = FIRST_WARP_COUNT; kind < COUNT_KINDS; kind++)
        if (codec.reading || line->counts[kind])
            code_wide(counts, count_names[kind], &line->counts[kind]);
}

static gpointer blank_tier(void)
{
    return tier_result_new();
}

static void tier_fields(Codec codec, gpointer data)
{
    TierResult *tier = data;
    code_text(codec, "name", &tier->name);
    code_real(codec, "share", &tier->share);
    code_word(codec, "state", tier_state_names, &tier->state);
    code_text_or_null(codec, "why", &tier->why);
    code_text_or_null(codec, "case", &tier->case_name);
    code_array(codec, "measures", tier->measures, measure_fields);
    code_real(codec, "time", &tier->time);
    code_real(codec, "time_limit", &tier->time_limit);
}

void code_tiers(Codec codec, Result *result)
{
    if (!codec.reading && result->tiers->len == 0)
        return;
    code_list(codec, "tiers", result->tiers, blank_tier, tier_fields);
    code_text_or_null(codec, "profiled_case", &result->profiled_case);
    code_array(codec, "profile", result->profile, line_counts_fields);
}
