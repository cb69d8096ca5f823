#include "judge/gather.h"

enum {
    // A right solution may do far more work than the reference: counting ranks instead of merging.
    REFERENCE_MULTIPLE = 400,
    LEAST_MULTIPLE = 10,
    STEPS_PER_ITEM = 4, // a guess at the cost, where there is no reference
    // Lanes that run apart take a step each, and must retry their exchanges.
    SCHEDULE_MULTIPLE = 64,
    // The inspector is slower than any device.
    STAND_IN_MULTIPLE = 4,
    LONGEST_TIMEOUT = 100000,
};

void case_runs_clear(CaseRuns *runs)
{
    for (RunKind kind = 0; kind < RUN_KINDS; kind++) {
        g_clear_pointer(&runs->runs[kind], run_free);
        mismatch_clear(&runs->mismatches[kind]);
    }
}

const Device *case_runs_device(const CaseRuns *runs, RunKind kind)
{
    if (!run_is_on_device(kind))
        return NULL;
    if (kind == RUN_GPU)
        return program_device(runs->program, runs->device);
    return device_is_pocl(runs->device) ? runs->device : machine_pocl(runs->judge->machine);
}

const GArray *case_runs_findings(const CaseRuns *runs, RunKind kind)
{
    const GArray *own = runs->runs[kind]->findings, *compared = runs->mismatches[kind].findings;
    return own->len == 0 && compared ? compared : own;
}

const char *case_runs_tool(const CaseRuns *runs)
{
    return tool_label(case_runs_device(runs, runs->decision.run));
}

// In a case that was meant for a device alone.
static bool stands_in_for_card(const CaseRuns *runs)
{
    return runs->evidence.needs_no_device && !runs->evidence.is_quiz && !runs->test->inspect;
}

static guint64 allowance(const CaseRuns *runs)
{
    if (runs->allowance)
        return runs->allowance;
    const guint64 known = runs->reference ? runs->reference->facts.steps : 0;
    // It stands in for a card, so --timeout has its say, and the reference's cost is seldom known.
    if (stands_in_for_card(runs))
        return (guint64)(MIN(runs->judge->options.timeout, LONGEST_TIMEOUT) * STAND_IN_MULTIPLE *
                         STEPS_PER_SECOND) +
               known * LEAST_MULTIPLE;
    if (!known && !runs->test->inspect)
        return MOST_ALLOWANCE;
    const guint64 cost = known ? known : plan_work_items(runs->test->main) * STEPS_PER_ITEM;
    return MAX(CLAMP(cost * REFERENCE_MULTIPLE, LEAST_ALLOWANCE, MOST_ALLOWANCE),
               cost * LEAST_MULTIPLE);
}

Target inspector_target(const CaseRuns *runs, RunKind kind)
{
    static const Target targets[RUN_KINDS] = {
        [RUN_REVERSED] = {.schedule = SCHEDULE_REVERSED},
        [RUN_ONE_BY_ONE] = {.schedule = SCHEDULE_ONE_BY_ONE},
        [RUN_INTERLEAVED] = {.schedule = SCHEDULE_INTERLEAVED},
        [RUN_LOW] = {.precision = PRECISION_LOW},
        [RUN_HIGH] = {.precision = PRECISION_HIGH},
        [RUN_LOW_HIGH] = {.precision = PRECISION_LOW_HIGH},
        [RUN_HIGH_LOW] = {.precision = PRECISION_HIGH_LOW}};
    Target target = targets[kind];
    target.errs_everywhere = runs->evidence.is_quiz && target.precision != PRECISION_EXACT;
    target.steps = allowance(runs);
    // A finding about such a budget names the costliest line.
    for (CountKind count = FIRST_WARP_COUNT; kind == RUN_IN_ORDER && count < COUNT_KINDS; count++)
        target.profiles |= runs->test->budget[count] != NO_BUDGET;
    target.profiles |= kind == RUN_IN_ORDER && runs->test->is_tiered;
    if (kind != RUN_IN_ORDER)
        target.steps = MAX(target.steps, runs->runs[RUN_IN_ORDER]->facts.steps * SCHEDULE_MULTIPLE);
    return target;
}

static Target device_target(const CaseRuns *runs, RunKind kind)
{
    Target target = {.device = case_runs_device(runs, kind), .optimised = kind == RUN_OPTIMISED};
    if (!ending_has_output(runs->evidence.runs[RUN_IN_ORDER].ending))
        return target;
    const Run *inspected = runs->runs[RUN_IN_ORDER];
    target.may_emulate_warps = !inspected->program.uses_warps ||
                               (inspected->facts.lockstep && !inspected->program.order_matters);
    // What the inspector has finished takes a CPU little longer, unless it was miscompiled.
    if (kind != RUN_GPU)
        target.seconds = MIN(runs->judge->options.timeout,
                             1 + (double)inspected->facts.steps * 25 / STEPS_PER_SECOND);
    return target;
}

static bool device_works(const Judge *judge, const Device *device)
{
    g_autoptr(Run) probe = run_probe(judge, device);
    return probe->findings->len == 0;
}

static Ending ending_of_failure(const CaseRuns *runs, RunKind kind)
{
    const Run *run = runs->runs[kind];
    const Verdict verdict = findings_verdict(run->findings);
    const Device *device = case_runs_device(runs, kind);
    if (verdict == VERDICT_UNSUPPORTED)
        return END_REFUSED;
    // A driver that crashes or hangs on any kernel says nothing about this one.
    const bool may_be_driver =
        verdict == VERDICT_ERROR || (kind == RUN_GPU && verdict >= VERDICT_TIMEOUT);
    if (device && may_be_driver && !device_works(runs->judge, device))
        return END_BROKEN;
    // The inspector has checked every access of this case, so such a crash is the driver's.
    const Run *inspected = runs->runs[RUN_IN_ORDER];
    const bool is_checked = runs->judge->fallback && inspected && inspected->findings->len == 0;
    // For CUDA it can always be asked, and it names a fault more exactly.
    const bool can_be_checked = runs->evidence.needs_no_device && runs->evidence.can_inspect;
    const bool is_drivers_crash =
        kind == RUN_GPU && verdict == VERDICT_CRASH && (is_checked || can_be_checked);
    if (verdict == VERDICT_ERROR || is_drivers_crash)
        return END_FAILED;
    return verdict == VERDICT_TIMEOUT && !run->facts.endless ? END_SLOW : END_FAULT;
}

static RunEnd end_of(CaseRuns *runs, RunKind kind)
{
    const Run *run = runs->runs[kind], *inspected = runs->runs[RUN_IN_ORDER];
    Ending ending = run->findings->len ? ending_of_failure(runs, kind) : runs->compare(runs, kind);
    // Emulated warp calls are built from barriers, so they can only confirm the inspector's result.
    const Device *device = case_runs_device(runs, kind);
    if (device && inspected && inspected->program.uses_warps && !device_has_warps(device) &&
        ending != END_RIGHT && ending != END_BROKEN)
        ending = END_REFUSED;
    if (ending == END_RIGHT || ending == END_STORED)
        return (RunEnd){ending, VERDICT_PASS};
    const Verdict found = findings_verdict(case_runs_findings(runs, kind));
    return (RunEnd){ending, ending == END_BROKEN    ? VERDICT_ERROR
                            : found == VERDICT_PASS ? VERDICT_WRONG_OUTPUT
                                                    : found};
}

static bool is_over_budget(const CaseRuns *runs)
{
    bool exceeds = false;
    for (CountKind kind = 0; !runs->evidence.is_quiz && runs->test->inspect && kind < COUNT_KINDS;
         kind++)
        exceeds |= exceeds_budget(runs->test, &runs->runs[RUN_IN_ORDER]->facts, kind);
    return exceeds;
}

// How often an atomic is tried on a stale value depends on the machine, so that is not counted.
// Work-items that run one by one never have to.
static void leave_out_retries(CaseRuns *runs)
{
    const Run *alone = runs->runs[RUN_ONE_BY_ONE];
    guint64 *counts = runs->runs[RUN_IN_ORDER]->facts.counts;
    for (CountKind kind = 0; alone->findings->len == 0 && kind < FIRST_WARP_COUNT; kind++)
        counts[kind] = MIN(counts[kind], alone->facts.counts[kind]);
    runs->evidence.is_over_budget = is_over_budget(runs);
}

static void learn_from_inspector(CaseRuns *runs)
{
    const Run *run = runs->runs[RUN_IN_ORDER];
    Evidence *evidence = &runs->evidence;
    evidence->has_barriers = run->program.has_barriers;
    evidence->uses_floats = run->program.uses_floats;
    // A card would try one order and one precision. The inspected cases have had the others.
    evidence->order_matters = run->program.order_matters && !stands_in_for_card(runs);
    evidence->exchanges = run->program.exchanges;
    if (runs->tries_precision && !stands_in_for_card(runs))
        evidence->inexact_count =
            evidence->is_quiz ? run->program.inexact_count : run->program.cut_count;
    if (evidence->is_quiz)
        return;
    evidence->has_odd_parameter =
        *run->facts.odd_parameter && !(runs->reference && *runs->reference->facts.odd_parameter);
    evidence->is_over_budget = is_over_budget(runs);
}

static Run *run_too_large(void)
{
    Run *run = run_new();
    finding_advise(
        findings_add(
            run->findings, VERDICT_UNSUPPORTED, 0,
            "This case is too large for the inspector, so CUDA needs an NVIDIA GPU for it."),
        "This is no verdict on the kernel.");
    return run;
}

static void add_run(CaseRuns *runs, RunKind kind)
{
    const Target target =
        run_is_on_device(kind) ? device_target(runs, kind) : inspector_target(runs, kind);
    runs->runs[kind] =
        !target.device && !case_fits_inspector(runs->test)
            ? run_too_large()
            : program_run(runs->program, runs->test, runs->test->main, runs->starts, target);
    if (kind == RUN_IN_ORDER)
        learn_from_inspector(runs);
    else if (kind == RUN_ONE_BY_ONE)
        leave_out_retries(runs);
    else if (target.device)
        run_borrow_marks(runs->runs[kind], runs->runs[RUN_IN_ORDER]);
    runs->evidence.runs[kind] = end_of(runs, kind);
}

static void describe_tools(CaseRuns *runs)
{
    const Judge *judge = runs->judge;
    Evidence *evidence = &runs->evidence;
    const Device *device = program_device(runs->program, runs->device);
    const bool has_inspector = !judge->options.outputs_only || !device;
    const bool has_device = device && !(evidence->is_quiz && judge->options.quiz_on_inspector);
    evidence->needs_no_device = program_language(runs->program) != OPENCL_LANGUAGE;
    evidence->inspects = has_inspector && (evidence->is_quiz || runs->test->inspect);
    evidence->can_inspect =
        evidence->inspects || (has_inspector && case_fits_inspector(runs->test));
    evidence->has_gpu = has_device && !device_is_pocl(device);
    if (evidence->needs_no_device)
        return;
    evidence->has_pocl = has_device && (device_is_pocl(device) || judge->fallback);
    // Only PoCL is asked whether a quiz's long loop ends, whichever device was chosen.
    if (evidence->is_quiz && evidence->runs[RUN_IN_ORDER].ending == END_SLOW)
        evidence->has_pocl = machine_pocl(judge->machine) != NULL;
}

bool gather(CaseRuns *runs, bool on_device)
{
    for (;;) {
        describe_tools(runs);
        runs->decision = decide(&runs->evidence);
        if (runs->decision.reason != REASON_UNDECIDED)
            return true;
        if (run_is_on_device(runs->decision.run) && !on_device)
            return false;
        add_run(runs, runs->decision.run);
    }
}
