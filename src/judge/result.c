#include "judge/result.h"

#include <math.h>

void output_map_free(OutputMap *map)
{
    if (!map)
        return;
    g_free(map->buffer);
    g_free(map->cells);
    g_free(map);
}

static void named_values_free(gpointer data)
{
    NamedValues *buffer = data;
    g_free(buffer->name);
    g_free(buffer->values);
    g_strfreev(buffer->elements);
    g_strfreev(buffer->before);
    g_strfreev(buffer->expected);
    g_free(buffer->is_wrong);
    g_free(buffer);
}

CaseResult *case_result_new(const char *name, bool hidden)
{
    CaseResult *result = g_new0(CaseResult, 1);
    result->name = g_strdup(name);
    result->hidden = hidden;
    result->verdict = VERDICT_PASS;
    result->findings = findings_new();
    result->buffers = g_ptr_array_new_with_free_func(named_values_free);
    return result;
}

NamedValues *case_result_add_values(CaseResult *result, const char *name, const char *values,
                                    bool is_input)
{
    NamedValues *buffer = g_new(NamedValues, 1);
    *buffer = (NamedValues){g_strdup(name), g_strdup(values), is_input};
    g_ptr_array_add(result->buffers, buffer);
    return buffer;
}

void case_result_redact(CaseResult *result)
{
    g_array_set_size(result->findings, 0);
    g_ptr_array_set_size(result->buffers, 0);
    g_clear_pointer(&result->printed, g_free);
    g_clear_pointer(&result->map, output_map_free);
    result->counted = result->reference_counted = false;
}

static void case_result_free(gpointer data)
{
    CaseResult *result = data;
    case_result_redact(result);
    g_array_unref(result->findings);
    g_ptr_array_unref(result->buffers);
    g_free(result->name);
    g_free(result);
}

Result *result_new(const Exercise *exercise)
{
    Result *result = g_new0(Result, 1);
    result->id = g_strdup(exercise->id);
    result->title = g_strdup(exercise->title);
    result->verdict = VERDICT_MISSING;
    result->max_score = exercise->points;
    result->findings = findings_new();
    result->cases = g_ptr_array_new_with_free_func(case_result_free);
    result->tiers = g_ptr_array_new_with_free_func((GDestroyNotify)tier_result_free);
    result->profile = g_array_new(FALSE, TRUE, sizeof(LineCounts));
    result->pictures = g_ptr_array_new_with_free_func(output_picture_free);
    result->notes = g_ptr_array_new_with_free_func(g_free);
    return result;
}

void result_free(Result *result)
{
    if (!result)
        return;
    char *const texts[] = {result->id,          result->title, result->file,    result->source,
                           result->failed_case, result->given, result->mistake, result->launches};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_array_unref(result->findings);
    g_ptr_array_unref(result->cases);
    g_ptr_array_unref(result->pictures);
    g_ptr_array_unref(result->notes);
    g_ptr_array_unref(result->tiers);
    g_array_unref(result->profile);
    g_free(result->profiled_case);
    g_free(result);
}

const SourceLanguage *result_language(const Result *result)
{
    const SourceLanguage *named = result->file ? source_language_of(result->file) : NULL;
    return named ? named : OPENCL_LANGUAGE;
}

void result_conclude(Result *result, Verdict verdict)
{
    result->verdict = verdict;
    result->score = verdict == VERDICT_PASS ? result->max_score : 0;
    if (verdict != VERDICT_PASS ||
        !(tiers_have_room(result->tiers) || tiers_find(result->tiers, TIER_UNMEASURED)))
        return;
    double share = 0;
    for (guint i = 0; i < result->tiers->len; i++)
        share += tier_earned(result->tiers->pdata[i]);
    result->score = MIN(score_round(result->max_score * share), result->max_score);
}

bool result_awaits_tier(const Result *result)
{
    return verdict_is_unjudged(result->verdict) && tiers_find(result->tiers, TIER_MET);
}

double score_round(double score)
{
    return round(score * 100) / 100;
}

void notes_add(GPtrArray *notes, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *note = g_strdup_vprintf(format, args);
    va_end(args);
    if (!g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_ptr_array_add(notes, g_steal_pointer(&note));
}

void result_adopt_case(Result *result, const CaseResult *test)
{
    result->verdict = test->verdict;
    g_free(result->failed_case);
    result->failed_case = test->verdict == VERDICT_PASS ? NULL : g_strdup(test->name);
    g_array_set_size(result->findings, 0);
    g_array_append_vals(result->findings, test->findings->data, test->findings->len);
}
