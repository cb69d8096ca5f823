#include "grade/similar.h"

#include "grade/copies.h"
#include "grade/score.h"
#include "grade/stored_result.h"

static void pair_clear(gpointer data)
{
    const SimilarPair *pair = data;
    for (size_t i = 0; i < G_N_ELEMENTS(pair->works); i++) {
        g_free(pair->works[i].name);
        g_free(pair->works[i].file);
        g_ref_string_release(pair->works[i].source);
        g_array_unref(pair->works[i].lines);
    }
}

// NULL when the student has none for this exercise.
static GRefString *load_source(Record *record, const Submission *submission, const Item *item)
{
    const Piece *piece = submission_piece(submission, item->id);
    g_autoptr(cJSON) stored = piece && piece->key ? stored_result_load(record, piece->key) : NULL;
    g_autoptr(Result) result = stored ? stored_result_read(stored) : NULL;
    return result && result->source ? g_ref_string_new(result->source) : NULL;
}

static void find_for_item(Record *record, const GPtrArray *submissions, const Item *item,
                          GArray *pairs)
{
    g_autoptr(GArray) authors = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) sources =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ref_string_release);
    for (guint i = 0; i < submissions->len; i++) {
        GRefString *source = load_source(record, submissions->pdata[i], item);
        if (!source)
            continue;
        g_ptr_array_add(sources, source);
        g_array_append_val(authors, i);
    }
    g_autoptr(GArray) copies = copies_find((const char *const *)sources->pdata, sources->len,
                                           (const char *const *)item->starters->pdata);
    for (guint i = 0; i < copies->len; i++) {
        const CopyPair *copy = &g_array_index(copies, CopyPair, i);
        SimilarPair pair = {item, score_round(copy->score), copy->is_strong};
        for (size_t side = 0; side < G_N_ELEMENTS(pair.works); side++) {
            pair.authors[side] = g_array_index(authors, guint, copy->sources[side]);
            const Submission *author = submissions->pdata[pair.authors[side]];
            pair.works[side] =
                (SimilarWork){g_strdup(submission_label(author)),
                              g_strdup(submission_piece(author, item->id)->file),
                              g_ref_string_acquire(sources->pdata[copy->sources[side]]),
                              g_array_ref(copy->lines[side])};
        }
        g_array_append_val(pairs, pair);
    }
}

static gint by_authors(gconstpointer a, gconstpointer b)
{
    const guint *x = ((const SimilarPair *)a)->authors, *y = ((const SimilarPair *)b)->authors;
    const size_t side = x[0] == y[0];
    return (x[side] > y[side]) - (x[side] < y[side]);
}

// Chance can make two students alike in one short kernel, but hardly in many.
static void count_exercises(GArray *pairs)
{
    g_array_sort(pairs, by_authors);
    SimilarPair *all = (SimilarPair *)(gpointer)pairs->data;
    for (guint first = 0, end = 0; first < pairs->len; first = end) {
        while (end < pairs->len && by_authors(&all[first], &all[end]) == 0)
            end++;
        for (guint i = first; i < end; i++)
            all[i].alike_in = end - first;
    }
}

static gint strongest_first(gconstpointer a, gconstpointer b)
{
    const SimilarPair *x = a, *y = b;
    if (x->is_strong != y->is_strong)
        return y->is_strong - x->is_strong;
    if (!x->is_strong)
        return (x->alike_in < y->alike_in) - (x->alike_in > y->alike_in);
    return (x->score < y->score) - (x->score > y->score);
}

GArray *similar_find(Record *record, const Terms *terms)
{
    bool can_tell = terms->shards == 0;
    for (guint i = 0; i < terms->items->len; i++)
        can_tell &= terms_item(terms, i)->is_quiz || terms_item(terms, i)->starters->len > 0;
    if (!can_tell)
        return NULL;
    g_autoptr(GPtrArray) submissions =
        g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    for (guint i = 0; i < terms->count; i++)
        g_ptr_array_add(submissions, submission_load(record, i));
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SimilarPair));
    g_array_set_clear_func(pairs, pair_clear);
    for (guint i = 0; terms->count > 1 && i < terms->items->len; i++)
        if (!terms_item(terms, i)->is_quiz)
            find_for_item(record, submissions, terms_item(terms, i), pairs);
    count_exercises(pairs);
    g_array_sort(pairs, strongest_first);
    return pairs;
}
