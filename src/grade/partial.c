#include "grade/partial.h"

static bool has_passed(const Result *result, guint index)
{
    const CaseResult *test = index < result->cases->len ? result->cases->pdata[index] : NULL;
    return test && test->verdict == VERDICT_PASS && test->is_complete;
}

// NULL when the machine judged every case that it came to.
static const CaseResult *unjudged_case(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++)
        if (verdict_is_unjudged(((const CaseResult *)result->cases->pdata[i])->verdict))
            return result->cases->pdata[i];
    return NULL;
}

bool partial_needs_starter(const Result *result)
{
    bool has_any = false;
    for (guint i = 0; i < result->cases->len; i++)
        has_any |= has_passed(result, i);
    return has_any && result->verdict != VERDICT_PASS && !unjudged_case(result);
}

void partial_score(Result *result, const Result *starter)
{
    result->score = result->verdict == VERDICT_PASS;
    // One failure settles all or nothing, but a share needs every case.
    if (unjudged_case(result) && !verdict_is_unjudged(result->verdict))
        result_adopt_case(result, unjudged_case(result));
    if (!starter)
        return;
    if (verdict_is_unjudged(starter->verdict) || unjudged_case(starter)) {
        g_array_set_size(result->findings, 0);
        findings_add(result->findings, VERDICT_ERROR, 0,
                     "The starter could not be judged, and partial credit is measured against it.");
        result->verdict = VERDICT_ERROR;
        return;
    }
    double passed = 0, gained = 0, all = 0;
    for (guint i = 0; i < result->cases->len; i++) {
        const double weight = ((const CaseResult *)result->cases->pdata[i])->weight;
        all += weight;
        passed += has_passed(result, i) * weight;
        gained += (has_passed(result, i) && !has_passed(starter, i)) * weight;
    }
    if (gained > 0)
        result->score = passed / all;
    else if (passed == 0)
        result_note(result, "The cases that it passes are worth no points by themselves.");
    else
        result_note(result, "It passes no case that the starter fails, so it earns no points.");
}
