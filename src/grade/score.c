#include "grade/score.h"

#include "grade/stored_result.h"

#include <math.h>
#include <string.h>

// Without the crumbs that adding decimal fractions leaves.
static double tidy_sum(double sum)
{
    return round(sum * 1e6) / 1e6;
}

static const char *why_held(const Scored *scored, const char *id)
{
    const Piece *piece = submission_piece(scored->submission, id);
    const bool is_zero = !scored->terms->holds_unread && piece && !piece->is_retried;
    return is_zero ? NULL : submission_held(scored->submission, id);
}

// The judge advises commands for a bank with answers, which a graded student does not have.
static void drop_study_advice(const Result *result)
{
    for (guint i = 0; result->given && i < result->findings->len; i++) {
        Finding *finding = &g_array_index(result->findings, Finding, i);
        if (strstr(finding->advice, "`gpuquiz explain"))
            finding_advise(finding, NULL);
    }
}

static const char *why_verdict_is_held(const Piece *piece, Verdict verdict)
{
    if (verdict == VERDICT_PASS || verdict_is_unjudged(verdict))
        return NULL;
    return verdict == VERDICT_BUILD_ERROR && piece->if_not_built ? piece->if_not_built
                                                                 : piece->if_failed;
}

static Result *result_of(Record *record, const Scored *scored, Piece *piece, const char *id)
{
    if (why_held(scored, id))
        return result_without_run(VERDICT_ERROR, why_held(scored, id));
    if (!piece || !piece->key)
        return result_without_run(VERDICT_MISSING, piece ? piece->unread : NULL);
    g_autoptr(cJSON) stored = stored_result_load(record, piece->key);
    Result *result = stored
                         ? stored_result_read(stored)
                         : result_without_run(VERDICT_ERROR, "The record has lost this verdict.");
    drop_study_advice(result);
    piece->unread = g_strdup(why_verdict_is_held(piece, result->verdict));
    if (!piece->unread)
        return result;
    result_free(result);
    return result_without_run(VERDICT_ERROR, piece->unread);
}

static void apply_override(Result *result, const Override *override, const Piece *piece)
{
    result_note(result, "The instructor set the score to " SCORE ", in place of " SCORE ": %s",
                override->score, result->score, override->reason);
    if (g_strcmp0(override->digest, piece ? piece->digest : NULL) != 0)
        result_note(result, "The work has changed since that score was set.");
    result->score = MIN(override->score, result->max_score);
}

// The other tiers share their points.
static void drop_timed_tiers(Result *result)
{
    const guint count = result->tiers->len;
    double left = 0;
    for (guint i = count; i-- > 0;) {
        const TierResult *tier = result->tiers->pdata[i];
        if (tier->time_limit > 0)
            g_ptr_array_remove_index(result->tiers, i);
        else
            left += tier->share;
    }
    for (guint i = 0; i < result->tiers->len; i++) {
        TierResult *tier = result->tiers->pdata[i];
        tier->share = left > 0 ? tier->share / left : i == 0;
    }
    if (result->tiers->len < count)
        result_note(result, "This assignment leaves out the tiers that are timed.");
}

// A tier that could not be measured is neither lost nor given, so the score has to wait. A
// published bank can never time a kernel, and its scores are said to be provisional.
static void await_tiers(Result *result, const Terms *terms)
{
    const TierResult *tier = tiers_find(result->tiers, TIER_UNMEASURED);
    if (result->verdict != VERDICT_PASS || !tier || (terms->published && tier->time_limit > 0))
        return;
    result->verdict = VERDICT_UNSUPPORTED;
    findings_add(result->findings, result->verdict, 0,
                 "The kernel is right, but the tier \"%s\" could not be measured. %s%s", tier->name,
                 tier->why,
                 tier->time_limit > 0 ? " The instructor can grade it again on a GPU, or put "
                                        "\"timed\": false in the assignment."
                                      : "");
}

// Where there are tiers, cases earn only part of what being right does.
static void credit_cases(Result *result, double share)
{
    TierResult *right = result->tiers->len ? result->tiers->pdata[0] : NULL;
    if (right)
        right->part = share;
    result->score = MIN(score_round(result->max_score * (right ? tier_earned(right) : share)),
                        result->max_score);
}

static Result *score_item(Record *record, const Terms *terms, const Scored *scored,
                          const Item *item)
{
    Piece *piece = submission_piece(scored->submission, item->id);
    Result *result = result_of(record, scored, piece, item->id);
    const double share = verdict_is_unjudged(result->verdict) ? 0 : result->score;
    result->id = g_strdup(item->id);
    result->title = g_strdup(item->title);
    result->file = piece ? g_strdup(piece->file) : NULL;
    // A merge may keep work that was judged with another seed. A key starts with its own.
    result->seed = piece && piece->key ? g_ascii_strtoull(piece->key, NULL, 10) : terms->seed;
    result->outputs_only = terms->outputs_only;
    result->max_score = item->points;
    if (item->is_untimed)
        drop_timed_tiers(result);
    await_tiers(result, terms);
    result_conclude(result, result->verdict);
    if (item->is_bonus)
        result_note(result, "This is a bonus exercise: its points are on top of the maximum.");
    if (item->partial && result->verdict != VERDICT_PASS && !result_awaits_tier(result))
        credit_cases(result, share);
    return result;
}

Scored *scored_new(Record *record, const Terms *terms, const Roster *roster, Submission *submission)
{
    submission->late |= roster && roster_says_late(roster, submission);
    Scored *scored = g_new(Scored, 1);
    *scored = (Scored){.submission = submission,
                       .results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free),
                       .overrides = overrides_load(record, submission),
                       .max_score = tidy_sum(terms_max_score(terms)),
                       .earned = g_new(double, terms->items->len),
                       .is_complete = true,
                       .terms = terms};
    for (guint i = 0; i < terms->items->len; i++) {
        Result *result = score_item(record, terms, scored, terms_item(terms, i));
        const Override *override = overrides_find(scored->overrides, result->id);
        scored->earned[i] = result->score;
        if (override)
            apply_override(result, override, submission_piece(submission, result->id));
        g_ptr_array_add(scored->results, result);
        scored->score = tidy_sum(scored->score + result->score);
        scored->is_complete &= !scored_is_pending(scored, result);
    }
    scored->adjustment = adjustment_for(terms->policy, roster, submission, scored->score);
    scored->score = tidy_sum(scored->score - scored->adjustment.penalty + scored->adjustment.bonus);
    scored->is_complete &= !scored->adjustment.held;
    return scored;
}

Scored *scored_load(Record *record, const Terms *terms, const Roster *roster, guint position)
{
    return scored_new(record, terms, roster, submission_load(record, position));
}

void scored_free(Scored *scored)
{
    if (!scored)
        return;
    submission_free(scored->submission);
    g_ptr_array_unref(scored->results);
    g_ptr_array_unref(scored->overrides);
    g_free(scored->earned);
    adjustment_clear(&scored->adjustment);
    g_free(scored);
}

const Result *scored_result(const Scored *scored, guint index)
{
    return scored->results->pdata[index];
}

bool scored_is_pending(const Scored *scored, const Result *result)
{
    return verdict_is_unjudged(result->verdict) && !overrides_find(scored->overrides, result->id);
}

const char *scored_held(const Scored *scored, const Result *result)
{
    return result->verdict == VERDICT_ERROR ? why_held(scored, result->id) : NULL;
}

const char *scored_outcome(const Scored *scored, const Result *result)
{
    return scored_held(scored, result) ? "held" : verdict_names[result->verdict];
}

bool scored_is_lowered(const Scored *scored, guint index)
{
    return scored_result(scored, index)->score < scored->earned[index];
}

bool scored_is_full(const Scored *scored, const Result *result)
{
    return overrides_find(scored->overrides, result->id) ? result->score >= result->max_score
                                                         : result->verdict == VERDICT_PASS;
}
