#include "judge/tuning.h"

#include "bank/own_plan.h"
#include "bank/plan_comment.h"
#include "base/text.h"

// Its group is the value.
static GRegex *tuning_line(const Tunable *tunable)
{
    g_autofree char *pattern =
        g_strdup_printf("^\\h*//\\h*tune\\h+%s\\h*=\\h*(\\S*).*", tunable->name);
    return g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
}

char *source_tuned(const char *source, const Tunable *tunable, gint64 value)
{
    g_autoptr(GRegex) own = tuning_line(tunable);
    g_autofree char *rest = g_regex_replace_literal(own, source, -1, 0, "", 0, NULL);
    return g_strdup_printf("%s\n// tune %s = %ld\n", rest, tunable->name, value);
}

static void read_tunable(const Tunable *tunable, const char *source, Params *tuning,
                         GArray *findings)
{
    g_autoptr(GRegex) regex = tuning_line(tunable);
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
        findings_add(findings, VERDICT_BUILD_ERROR, text_line_at(source, source + offset),
                     "%s must be a whole number from %ld to %ld", tunable->name, tunable->low,
                     tunable->high);
}

// NULL when it sets none.
static Params *read_tuning(const Exercise *exercise, const char *source, GArray *findings)
{
    g_autoptr(GHashTable) tuning = params_new();
    for (guint i = 0; i < exercise->tunables->len; i++)
        read_tunable(&g_array_index(exercise->tunables, Tunable, i), source, tuning, findings);
    return g_hash_table_size(tuning) > 0 ? g_steal_pointer(&tuning) : NULL;
}

static bool same_buffer_sizes(const Case *a, const Case *b)
{
    for (guint i = 0; i < a->buffers->len; i++)
        if (case_buffer(a, i)->shape.count != case_buffer(b, i)->shape.count)
            return false;
    return true;
}

GPtrArray *cases_for_source(const AnswerKey *key, guint64 seed, const char *source,
                            GArray *findings)
{
    const Exercise *exercise = key->exercise;
    g_autoptr(GHashTable) tuning = read_tuning(exercise, source, findings);
    if (findings->len > 0)
        return NULL;
    // Where plans are taken, the key's cases have the reference's.
    if (!tuning && !exercise->plan_rules && seed == key->seed)
        return g_ptr_array_ref(key->cases);
    g_autoptr(GPtrArray) cases = exercise_cases(exercise, &(CaseOptions){seed, tuning}, NULL);
    bool fits = cases != NULL;
    for (guint i = 0; fits && i < cases->len; i++)
        fits = same_buffer_sizes(cases->pdata[i], key->cases->pdata[i]);
    if (fits)
        return own_plan_apply(exercise, source, cases, findings) ? g_steal_pointer(&cases) : NULL;
    findings_add(
        findings, VERDICT_BUILD_ERROR, 0,
        "the exercise's launches or buffers do not work with this tuning; try another value");
    return NULL;
}

void note_plan(const Exercise *exercise, const GPtrArray *cases, Result *result)
{
    const bool has_plan = plan_comment_exists(result->source);
    if (has_plan && !exercise->plan_rules)
        result_note(result, "This exercise has its own launches, so the file's plan was not used.");
    if (!has_plan && exercise->plan_rules && plan_comment_is_meant(result->source))
        result_note(result, "The exercise's own launches were used. A plan must be in a comment "
                            "whose first line is `" PLAN_OPENING "`.");
    for (guint i = 0; cases && i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        if (own_plan_faults(test) && test->hidden)
            result_note(result, "The plan does not work for the sizes of a hidden case.");
        if (own_plan_faults(test))
            return;
    }
}
