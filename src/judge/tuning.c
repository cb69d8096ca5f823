#include "judge/tuning.h"

#include <string.h>

static guint32 line_at(const char *source, gint offset)
{
    guint32 line = 1;
    for (gint i = 0; i < offset; i++)
        line += source[i] == '\n';
    return line;
}

static void read_tunable(const Tunable *tunable, const char *source, Params *tuning,
                         GArray *findings)
{
    g_autofree char *pattern =
        g_strdup_printf("^\\h*//\\h*tune\\h+%s\\h*=\\h*(\\S*)", tunable->name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, source, 0, &match))
        return;
    g_autofree char *text = g_match_info_fetch(match, 1);
    gint64 value = 0;
    gint offset = 0;
    g_match_info_fetch_pos(match, 0, &offset, NULL);
    if (g_ascii_string_to_signed(text, 10, tunable->low, tunable->high, &value, NULL))
        params_set(tuning, tunable->name, value);
    else
        findings_add(findings, VERDICT_BUILD_ERROR, line_at(source, offset),
                     "%s must be a whole number from %ld to %ld", tunable->name, tunable->low,
                     tunable->high);
}

Params *read_tuning(const Exercise *exercise, const char *source, GArray *findings)
{
    g_autoptr(GHashTable) tuning = params_new();
    for (guint i = 0; i < exercise->tunables->len; i++)
        read_tunable(&g_array_index(exercise->tunables, Tunable, i), source, tuning, findings);
    return findings->len == 0 && g_hash_table_size(tuning) > 0 ? g_steal_pointer(&tuning) : NULL;
}

static bool same_buffer_sizes(const Case *a, const Case *b)
{
    for (guint i = 0; i < a->buffers->len; i++)
        if (case_buffer(a, i)->shape.count != case_buffer(b, i)->shape.count)
            return false;
    return true;
}

GPtrArray *tuned_cases(const AnswerKey *key, Params *tuning, GArray *findings)
{
    if (!tuning)
        return findings->len ? NULL : g_ptr_array_ref(key->cases);
    g_autoptr(GPtrArray) cases =
        exercise_cases(key->exercise, &(CaseOptions){key->seed, tuning}, NULL);
    bool fits = cases != NULL;
    for (guint i = 0; fits && i < cases->len; i++)
        fits = same_buffer_sizes(cases->pdata[i], key->cases->pdata[i]);
    if (fits)
        return g_steal_pointer(&cases);
    findings_add(
        findings, VERDICT_BUILD_ERROR, 0,
        "the exercise's launches or buffers do not work with this tuning; try another value");
    return NULL;
}
