#include "grade/score.h"

#include "grade/stored_result.h"

#include <math.h>

double score_round(double score)
{
    return round(score * 100) / 100;
}

// Without the crumbs that adding decimal fractions leaves.
static double tidy_sum(double sum)
{
    return round(sum * 1e6) / 1e6;
}

static Result *result_of(Record *record, const Submission *submission, const Piece *piece)
{
    if (piece && piece->key) {
        g_autoptr(cJSON) stored = stored_result_load(record, piece->key);
        return stored ? stored_result_read(stored)
                      : result_without_run(VERDICT_ERROR, "The record has lost this verdict.");
    }
    if (submission->unread)
        return result_without_run(VERDICT_ERROR, submission->unread);
    if (piece)
        return result_without_run(piece->is_retried ? VERDICT_ERROR : VERDICT_MISSING,
                                  piece->unread);
    return result_without_run(VERDICT_MISSING, NULL);
}

static void apply_override(Result *result, const Override *override, const Piece *piece)
{
    result_note(result, "The instructor set the score to " SCORE ", in place of " SCORE ": %s",
                override->score, result->score, override->reason);
    if (g_strcmp0(override->digest, piece ? piece->digest : NULL) != 0)
        result_note(result, "The work has changed since that score was set.");
    result->score = MIN(override->score, result->max_score);
}

static Result *score_item(Record *record, const Terms *terms, const Scored *scored,
                          const Item *item)
{
    const Piece *piece = submission_piece(scored->submission, item->id);
    Result *result = result_of(record, scored->submission, piece);
    const double share = verdict_is_unjudged(result->verdict) ? 0 : result->score;
    result->id = g_strdup(item->id);
    result->title = g_strdup(item->title);
    result->file = piece ? g_strdup(piece->file) : NULL;
    result->seed = terms->seed;
    result->outputs_only = terms->outputs_only;
    result->max_score = item->points;
    result_conclude(result, result->verdict);
    if (item->partial && result->verdict != VERDICT_PASS)
        result->score = MIN(score_round(item->points * share), item->points);
    const Override *override = overrides_find(scored->overrides, item->id);
    if (override)
        apply_override(result, override, piece);
    return result;
}

Scored *scored_new(Record *record, const Terms *terms, Submission *submission)
{
    Scored *scored = g_new(Scored, 1);
    *scored = (Scored){.submission = submission,
                       .results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free),
                       .overrides = overrides_load(record, submission),
                       .max_score = tidy_sum(terms_max_score(terms)),
                       .is_complete = true};
    for (guint i = 0; i < terms->items->len; i++) {
        Result *result = score_item(record, terms, scored, terms_item(terms, i));
        g_ptr_array_add(scored->results, result);
        scored->score = tidy_sum(scored->score + result->score);
        scored->is_complete &= !scored_awaits_regrading(scored, result);
    }
    return scored;
}

Scored *scored_load(Record *record, const Terms *terms, guint position)
{
    return scored_new(record, terms, submission_load(record, position));
}

void scored_free(Scored *scored)
{
    if (!scored)
        return;
    submission_free(scored->submission);
    g_ptr_array_unref(scored->results);
    g_ptr_array_unref(scored->overrides);
    g_free(scored);
}

const Result *scored_result(const Scored *scored, guint index)
{
    return scored->results->pdata[index];
}

bool scored_awaits_regrading(const Scored *scored, const Result *result)
{
    return verdict_is_unjudged(result->verdict) && !overrides_find(scored->overrides, result->id);
}

bool scored_is_full(const Scored *scored, const Result *result)
{
    return overrides_find(scored->overrides, result->id) ? result->score >= result->max_score
                                                         : result->verdict == VERDICT_PASS;
}
