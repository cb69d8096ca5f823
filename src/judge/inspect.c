// The inspector's part of a case: faults, order dependence and budgets.
#include "judge/trial.h"

#include <string.h>

// A right solution may do far more work than the reference: counting ranks instead of merging, say.
enum { REFERENCE_MULTIPLE = 100, ALLOWANCE_AFTER_TIMEOUT = 500000 };

static guint64 allowance(const Trial *trial, const Hearing *hearing)
{
    const Run *reference = hearing->part->reference;
    const guint64 items = plan_work_items(hearing->test->main);
    const guint64 cost = reference && reference->facts.steps ? reference->facts.steps : items * 100;
    // After one timeout the verdict stands, and later cases are not worth a long wait each.
    if (trial->has_timed_out)
        return MAX(cost * 4, ALLOWANCE_AFTER_TIMEOUT);
    return MAX(cost * REFERENCE_MULTIPLE, LEAST_ALLOWANCE);
}

static void keep_counts(Hearing *hearing)
{
    CaseResult *result = hearing->result;
    const Run *reference = hearing->part->reference;
    result->counted = hearing->inspected->buffers->len > 0;
    memcpy(result->counts, hearing->inspected->facts.counts, sizeof result->counts);
    result->reference_counted = reference && reference->facts.steps > 0;
    if (result->reference_counted)
        memcpy(result->reference_counts, reference->facts.counts, sizeof result->counts);
}

static void report_order_dependence(Hearing *hearing, const Mismatch *mismatch)
{
    g_autoptr(GArray) findings = findings_new();
    finding_advise(
        findings_add(findings, VERDICT_RACE, hearing->inspected->program.order_line,
                     "The result depends on the order in which work-items reach their atomics: one "
                     "order gives the right output, and another does not.\n%s",
                     g_array_index(mismatch->findings, Finding, 0).message),
        "Each atomic is indivisible, but two in a row are not, and nothing says who comes first. "
        "A compare-and-swap must try again when it fails.");
    hearing_conclude(hearing, findings, INSPECTOR_LABEL);
}

// Atomics hide nothing from each other, so only another schedule can show a dependence on them.
// Returns whether the case stands as it did.
static bool inspect_interleaved(Trial *trial, Hearing *hearing, Target target, bool reordered)
{
    target.schedule = reordered ? SCHEDULE_REVERSED : SCHEDULE_INTERLEAVED;
    const Case *test = hearing->test;
    g_autoptr(Run) run =
        program_run(trial->program, test, test->main, hearing->part->starts, target);
    g_auto(Mismatch) mismatch = {0};
    const bool right = trial_accepts(trial, hearing, run, hearing->part->reference, &mismatch);
    hearing->inspected->facts.lockstep = false; // for this one order only
    if (run->findings->len > 0)
        hearing_conclude(hearing, run->findings, INSPECTOR_LABEL);
    else if (verdict_is_unjudged(findings_verdict(mismatch.findings)))
        hearing_conclude(hearing, mismatch.findings, INSPECTOR_LABEL);
    else if (right != hearing->simulated_right && !verdict_is_unjudged(hearing->result->verdict))
        report_order_dependence(hearing, right ? &hearing->simulated : &mismatch);
    else
        return true;
    return false;
}

static void inspect_low_powers(Trial *trial, Hearing *hearing, Target target)
{
    target.precision = PRECISION_LOW;
    const Case *test = hearing->test;
    g_autoptr(Run) run =
        program_run(trial->program, test, test->main, hearing->part->starts, target);
    g_auto(Mismatch) mismatch = {0};
    if (trial_accepts(trial, hearing, run, hearing->part->reference, &mismatch))
        return;
    const Finding *effect =
        &g_array_index(run->findings->len ? run->findings : mismatch.findings, Finding, 0);
    // Among the run's own findings, it is final: the device cannot acquit the kernel.
    GArray *findings = hearing->inspected->findings;
    finding_advise(
        findings_add(findings,
                     verdict_is_unjudged(effect->verdict) ? effect->verdict : VERDICT_WRONG_OUTPUT,
                     run->facts.inexact_line,
                     "The result is right only if this power is exact. A GPU may give 7.9999995 "
                     "for 8, which is cut to 7.\n%s",
                     effect->message),
        "Stay in integers: 1UL << k is 2 to the power of k, and x * x is a square. Or round before "
        "converting.");
    hearing_conclude(hearing, findings, INSPECTOR_LABEL);
}

void trial_inspect(Trial *trial, Hearing *hearing)
{
    const Case *test = hearing->test;
    const Target target = {.steps = allowance(trial, hearing)};
    Run *run = program_run(trial->program, test, test->main, hearing->part->starts, target);
    hearing->inspected = run;
    hearing->simulated_right =
        trial_accepts(trial, hearing, run, hearing->part->reference, &hearing->simulated);
    hearing_conclude_run(trial, hearing, run, &hearing->simulated, INSPECTOR_LABEL);
    keep_counts(hearing);
    trial->has_barriers |= run->program.has_barriers;
    // A lost exchange shows only if the loser's value mattered, so each end gets to lose.
    if (run->findings->len == 0 && run->program.order_matters &&
        inspect_interleaved(trial, hearing, target, true) && run->program.exchanges)
        inspect_interleaved(trial, hearing, target, false);
    if (hearing->result->verdict == VERDICT_PASS && run->program.cut_count)
        inspect_low_powers(trial, hearing, target);
    trial->has_timed_out |= hearing->result->verdict == VERDICT_TIMEOUT ||
                            (run->findings->len > 0 && run->facts.steps > target.steps) ||
                            run->facts.endless;
}

void trial_check_budget(Hearing *hearing)
{
    static const char *const advice[COUNT_KINDS] = {
        "Load each value once, and share it through local memory or keep it in a variable.",
        "Collect the result in a variable, and store it once.",
        "Keep a value that is used again in a private variable.",
        "Keep partial results in a private variable until others need them.",
        "Combine within the work-group or the warp first, and let one work-item do the atomic.",
        "Combine in a private variable or within the warp first.",
        "Combine within the work-group or the warp first, and let one work-item do the atomic.",
        "A barrier is needed only between a write and another work-item's use of it.",
        "One work-item does too much. Give each of them only its own share of the work."};
    CaseResult *result = hearing->result;
    if (result->verdict != VERDICT_PASS || !hearing->inspected)
        return;
    g_autoptr(GArray) findings = findings_new();
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        const gint64 cap = hearing->test->budget[kind];
        const guint64 count = hearing->inspected->facts.counts[kind];
        g_autofree char *name = count_label(kind);
        if (cap != NO_BUDGET && count > (guint64)cap)
            finding_advise(
                findings_add(findings, VERDICT_OVER_BUDGET, 0,
                             "The output is right, but %s %lu %s, and the budget is %ld.",
                             kind == COUNT_PER_ITEM ? "the busiest work-item made" : "it took",
                             count, kind == COUNT_PER_ITEM ? "accesses" : name, cap),
                advice[kind]);
    }
    hearing_conclude(hearing, findings, result->ran_on);
}
