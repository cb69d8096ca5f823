#include "grade/tally.h"

#include <string.h>

static void mistake_free(gpointer data)
{
    g_free(((Mistake *)data)->example);
    g_free(data);
}

static void notice_free(gpointer data)
{
    Notice *notice = data;
    g_free(notice->name);
    g_free(notice->id);
    g_free(notice->why);
    g_free(notice);
}

static char *describe(const Result *result)
{
    if (result->mistake)
        return g_strdup(result->mistake);
    if (result->given)
        return g_strdup_printf("The answer %.200s", result->given);
    const char *message =
        result->findings->len ? g_array_index(result->findings, Finding, 0).message : "";
    gsize length = strcspn(message, "\n");
    if (length > 0 && message[length - 1] == ':' &&
        message[length]) // the first detail belongs to it
        length += 1 + strcspn(message + length + 1, "\n");
    return g_strdelimit(g_strndup(message, length), "\n", ' ');
}

static char *without_numbers(const char *text)
{
    char *bare = g_strdup(text), *out = bare;
    for (; *text; text++)
        if (!g_ascii_isdigit(*text) && *text != '-')
            *out++ = *text;
    *out = '\0';
    return bare;
}

static void count_mistake(Tally *tally, GHashTable *known, guint item, const Result *result)
{
    g_autofree char *example = describe(result);
    g_autofree char *kind = result->given ? g_ascii_strdown(example, -1) : without_numbers(example);
    g_autofree char *key = g_strdup_printf("%u %u %s", item, result->verdict, kind);
    Mistake *mistake = g_hash_table_lookup(known, key);
    if (!mistake) {
        mistake = g_new(Mistake, 1);
        *mistake = (Mistake){item, 0, result->verdict, g_steal_pointer(&example)};
        g_hash_table_insert(known, g_steal_pointer(&key), mistake);
        g_ptr_array_add(tally->mistakes, mistake);
    }
    mistake->count++;
}

// Takes `why`.
static void add_notice(GPtrArray *notices, const Scored *scored, const Result *result, char *why)
{
    Notice *notice = g_new(Notice, 1);
    *notice = (Notice){g_strdup(submission_label(scored->submission)), g_strdup(result->id), NULL,
                       result->verdict};
    notice->why = why;
    g_ptr_array_add(notices, notice);
}

static void count_student(Tally *tally, GHashTable *mistakes, const Scored *scored)
{
    tally->late += scored->submission->late;
    if (scored->adjustment.held)
        add_notice(tally->held, scored, &(Result){.id = "late penalty", .verdict = VERDICT_ERROR},
                   g_strdup(scored->adjustment.held));
    if (scored->is_complete)
        g_array_append_vals(tally->scores, &scored->score, 1);
    for (guint i = 0; i < scored->results->len; i++) {
        const Result *result = scored_result(scored, i);
        const char *held = scored_held(scored, result);
        tally->items[i].held += held != NULL;
        tally->items[i].verdicts[result->verdict] += held == NULL;
        tally->items[i].score_sum += result->score;
        tally->all_full &= scored_is_full(scored, result) || terms_item(scored->terms, i)->is_bonus;
        if (result->verdict < VERDICT_MISSING)
            count_mistake(tally, mistakes, i, result);
        if (scored_is_pending(scored, result))
            add_notice(held ? tally->held : tally->regrades, scored, result,
                       held ? g_strdup(held) : describe(result));
        if (scored_is_lowered(scored, i))
            add_notice(tally->lowered, scored, result,
                       g_strdup_printf("The override of " SCORE
                                       " now lowers the score: the work earns " SCORE ".",
                                       result->score, scored->earned[i]));
    }
}

static int ascending(gconstpointer a, gconstpointer b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static int commonest_first(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Mistake *const *)b)->count - (int)(*(const Mistake *const *)a)->count;
}

static void find_averages(Tally *tally)
{
    const guint count = tally->scores->len;
    if (count == 0)
        return;
    g_array_sort(tally->scores, ascending);
    const double *scores = &g_array_index(tally->scores, double, 0);
    double sum = 0;
    for (guint i = 0; i < count; i++)
        sum += scores[i];
    tally->mean = score_round(sum / count);
    tally->median = score_round((scores[(count - 1) / 2] + scores[count / 2]) / 2);
}

Tally *tally_new(Record *record, const Terms *terms, const Roster *roster)
{
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){.scores = g_array_new(FALSE, FALSE, sizeof(double)),
                     .max_score = terms_max_score(terms),
                     .items = g_new0(ItemTally, terms->items->len),
                     .mistakes = g_ptr_array_new_with_free_func(mistake_free),
                     .regrades = g_ptr_array_new_with_free_func(notice_free),
                     .held = g_ptr_array_new_with_free_func(notice_free),
                     .lowered = g_ptr_array_new_with_free_func(notice_free),
                     .all_full = true};
    // A single submission's report is read by its student, and a shard has only part of the class.
    tally->warnings = terms->is_class && !terms->shards
                          ? policy_warnings(terms->policy, roster, record, terms->count)
                          : g_ptr_array_new();
    g_autoptr(GHashTable) mistakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < terms->count; i++) {
        g_autoptr(Scored) scored = scored_load(record, terms, roster, i);
        count_student(tally, mistakes, scored);
    }
    g_ptr_array_sort(tally->mistakes, commonest_first);
    find_averages(tally);
    return tally;
}

void tally_free(Tally *tally)
{
    g_array_unref(tally->scores);
    g_free(tally->items);
    g_ptr_array_unref(tally->mistakes);
    g_ptr_array_unref(tally->regrades);
    g_ptr_array_unref(tally->held);
    g_ptr_array_unref(tally->lowered);
    g_ptr_array_unref(tally->warnings);
    g_free(tally);
}
