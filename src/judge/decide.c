#include "judge/decide.h"

static Ending ending(const Evidence *evidence, RunKind run)
{
    return evidence->runs[run].ending;
}

static bool is_missing(const Evidence *evidence, RunKind run)
{
    return ending(evidence, run) == END_NOT_RUN;
}

static bool is_right(const Evidence *evidence, RunKind run)
{
    return ending(evidence, run) == END_RIGHT || ending(evidence, run) == END_STORED;
}

static bool has_output(const Evidence *evidence, RunKind run)
{
    return ending_has_output(ending(evidence, run));
}

static bool could_not_run(const Evidence *evidence, RunKind run)
{
    return ending(evidence, run) >= END_REFUSED;
}

static bool has_crashed(const Evidence *evidence, RunKind run)
{
    return ending(evidence, run) == END_FAULT && evidence->runs[run].verdict == VERDICT_CRASH;
}

static Decision need(RunKind run)
{
    return (Decision){VERDICT_ERROR, REASON_UNDECIDED, run};
}

static Decision follow(const Evidence *evidence, RunKind run, Reason reason)
{
    return is_missing(evidence, run) ? need(run)
                                     : (Decision){evidence->runs[run].verdict, reason, run};
}

// Each of the inspector's rules gives this when it has nothing against the kernel.
static const Decision no_objection = {VERDICT_PASS, REASON_RUN, RUN_IN_ORDER};

static Decision by_schedules(const Evidence *evidence)
{
    // A lost exchange shows only if the loser's value mattered, so each end gets to lose.
    const RunKind last = evidence->exchanges ? RUN_INTERLEAVED : RUN_ONE_BY_ONE;
    for (RunKind run = RUN_REVERSED; evidence->order_matters && run <= last; run++) {
        if (!has_output(evidence, run))
            return follow(evidence, run, REASON_RUN);
        const Ending first = ending(evidence, RUN_IN_ORDER);
        if (ending(evidence, run) != first)
            return (Decision){VERDICT_RACE, REASON_ORDER,
                              ending(evidence, run) < first ? RUN_IN_ORDER : run};
    }
    return no_objection;
}

static Decision by_precisions(const Evidence *evidence)
{
    const RunKind last = evidence->inexact_count > 1 ? RUN_HIGH_LOW : RUN_HIGH;
    for (RunKind run = RUN_LOW; evidence->inexact_count > 0 && run <= last; run++) {
        if (is_missing(evidence, run) || could_not_run(evidence, run))
            return follow(evidence, run, REASON_RUN);
        if (ending(evidence, run) > ending(evidence, RUN_IN_ORDER))
            return (Decision){VERDICT_WRONG_OUTPUT, REASON_PRECISION, run};
    }
    return no_objection;
}

static Decision by_budget(const Evidence *evidence)
{
    return evidence->is_over_budget ? (Decision){VERDICT_OVER_BUDGET, REASON_BUDGET, RUN_IN_ORDER}
                                    : no_objection;
}

// Whatever the inspector holds against a kernel is final, except for a near miss.
static Decision by_inspector(const Evidence *evidence)
{
    const Ending first = ending(evidence, RUN_IN_ORDER);
    if (first == END_SLOW && evidence->is_over_budget)
        return by_budget(evidence);
    if (!ending_has_output(first))
        return follow(evidence, RUN_IN_ORDER, REASON_RUN);
    Decision decision = by_schedules(evidence);
    if (decision.verdict == VERDICT_PASS && first == END_WRONG)
        decision = follow(evidence, RUN_IN_ORDER, REASON_RUN);
    if (decision.verdict == VERDICT_PASS)
        decision = by_precisions(evidence);
    if (decision.verdict == VERDICT_PASS && first == END_RIGHT)
        decision = by_budget(evidence);
    return decision;
}

// No device can run the kernel, and `run` was the last that tried.
static Decision without_device(const Evidence *evidence, RunKind run)
{
    if ((ending(evidence, run) == END_BROKEN && !evidence->needs_no_device) ||
        !evidence->can_inspect)
        return follow(evidence, run, REASON_RUN);
    return follow(evidence, RUN_IN_ORDER, REASON_NO_DEVICE);
}

// A device's failure counts against code, but cannot change the answer that a quiz already has.
static Decision by_one_device(const Evidence *evidence, RunKind run)
{
    if (could_not_run(evidence, run))
        return without_device(evidence, run);
    if (evidence->is_quiz && has_output(evidence, RUN_IN_ORDER) && !is_missing(evidence, run) &&
        !is_right(evidence, run))
        return follow(evidence, RUN_IN_ORDER, REASON_DEVICE_DISAGREES);
    return follow(evidence, run, REASON_RUN);
}

// PoCL's first build has failed a case in which the inspector found no fault.
static Decision by_pocl_after_inspection(const Evidence *evidence, RunKind first, RunKind other)
{
    const bool is_near = ending(evidence, RUN_IN_ORDER) == END_NEAR;
    if (is_near && has_output(evidence, first))
        return follow(evidence, first, REASON_RUN);
    if (is_missing(evidence, other) || is_right(evidence, other))
        return follow(evidence, other, REASON_OTHER_BUILD);
    if (is_near)
        return follow(evidence, RUN_IN_ORDER, REASON_RUN);
    // Floats may rightly come out otherwise on a device, which the inspector cannot rule out.
    const bool may_be_floats =
        evidence->has_barriers
            ? ending(evidence, first) == END_NEAR && ending(evidence, other) == END_NEAR
            : evidence->uses_floats && has_output(evidence, RUN_PLAIN);
    return may_be_floats ? follow(evidence, RUN_PLAIN, REASON_RUN)
                         : follow(evidence, RUN_IN_ORDER, REASON_MISCOMPILED);
}

// Both builds have run a case that the inspector cannot take, and one at least has failed it.
static Decision by_both_builds(const Evidence *evidence)
{
    const Ending plain = ending(evidence, RUN_PLAIN), optimised = ending(evidence, RUN_OPTIMISED);
    if (plain == END_RIGHT) {
        // Where there is no barrier to get wrong, the optimiser has exposed the kernel's fault.
        const bool is_excused =
            evidence->has_barriers || optimised == END_NEAR || optimised >= END_REFUSED;
        return is_excused ? follow(evidence, RUN_PLAIN, REASON_OTHER_BUILD)
                          : follow(evidence, RUN_OPTIMISED, REASON_RUN);
    }
    const bool plain_is_silent = plain >= END_SLOW;
    if (optimised == END_RIGHT)
        return follow(evidence, plain_is_silent ? RUN_OPTIMISED : RUN_PLAIN, REASON_RUN);
    if (evidence->pocl_miscompiles ||
        (evidence->has_barriers && plain_is_silent && optimised < END_SLOW))
        return (Decision){VERDICT_ERROR, REASON_UNSETTLED, RUN_OPTIMISED};
    return follow(evidence, plain_is_silent ? RUN_OPTIMISED : RUN_PLAIN, REASON_RUN);
}

// PoCL's first build has failed a case that the inspector has not judged.
static Decision by_pocl_alone(const Evidence *evidence, RunKind first, RunKind other)
{
    const Ending end = ending(evidence, first);
    // Unoptimised code is several times as slow, which is not the kernel's fault.
    if (first == RUN_PLAIN && end == END_SLOW &&
        (!evidence->has_barriers || is_missing(evidence, other) || is_right(evidence, other)))
        return follow(evidence, other, REASON_RUN);
    const bool is_suspect = evidence->has_barriers || evidence->pocl_miscompiles ||
                            end == END_NEAR || end == END_FAILED ||
                            (first == RUN_OPTIMISED && end != END_SLOW);
    if (!is_suspect)
        return follow(evidence, first, REASON_RUN);
    if (evidence->can_inspect && is_missing(evidence, RUN_IN_ORDER))
        return need(RUN_IN_ORDER);
    return is_missing(evidence, other) ? need(other) : by_both_builds(evidence);
}

static Decision by_pocl(const Evidence *evidence)
{
    const RunKind first = evidence->optimises ? RUN_OPTIMISED : RUN_PLAIN;
    const RunKind other = evidence->optimises ? RUN_PLAIN : RUN_OPTIMISED;
    const Ending end = ending(evidence, first);
    if (evidence->is_quiz || end <= END_STORED || end == END_REFUSED || end == END_BROKEN)
        return by_one_device(evidence, first);
    return has_output(evidence, RUN_IN_ORDER) ? by_pocl_after_inspection(evidence, first, other)
                                              : by_pocl_alone(evidence, first, other);
}

static Decision by_all_runs(const Evidence *evidence)
{
    // A long loop is no fault in a quiz, nor in a case that was never meant for the inspector.
    const bool is_too_long = ending(evidence, RUN_IN_ORDER) == END_SLOW &&
                             (evidence->is_quiz ? evidence->has_pocl : !evidence->inspects);
    if (!is_too_long && (evidence->inspects || !is_missing(evidence, RUN_IN_ORDER))) {
        const Decision decision = by_inspector(evidence);
        if (decision.verdict != VERDICT_PASS)
            return decision;
    }
    // Devices crash on different faults, so the inspector is asked which one it was.
    if (evidence->can_inspect && is_missing(evidence, RUN_IN_ORDER) &&
        (has_crashed(evidence, RUN_GPU) || has_crashed(evidence, RUN_PLAIN)))
        return need(RUN_IN_ORDER);
    // A GPU is not given a quiz that may never end.
    const bool uses_gpu = evidence->has_gpu && !(is_too_long && evidence->is_quiz);
    if (uses_gpu && !(could_not_run(evidence, RUN_GPU) && evidence->has_pocl))
        return by_one_device(evidence, RUN_GPU);
    return evidence->has_pocl ? by_pocl(evidence) : follow(evidence, RUN_IN_ORDER, REASON_RUN);
}

Decision decide(const Evidence *evidence)
{
    const Decision decision = by_all_runs(evidence);
    if (decision.verdict == VERDICT_PASS && evidence->is_over_budget)
        return by_budget(evidence);
    // A pointer of another type than its buffer explains a failure better than its effects do.
    if (evidence->has_odd_parameter &&
        (decision.verdict == VERDICT_WRONG_OUTPUT || decision.verdict == VERDICT_OUT_OF_BOUNDS))
        return (Decision){VERDICT_BUILD_ERROR, REASON_PARAMETER, RUN_IN_ORDER};
    return decision;
}
