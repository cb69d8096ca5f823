// The device's part of a case, and the second opinions that come before blame. PoCL miscompiles
// some right kernels that have barriers, and Oclgrind's arithmetic is not always a device's.
#include "judge/trial.h"

typedef struct {
    Run *run;
    Mismatch mismatch;
    Verdict verdict;
} Attempt;

static void attempt_clear(Attempt *attempt)
{
    run_free(attempt->run);
    mismatch_clear(&attempt->mismatch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

static Attempt attempt_on_device(const Trial *trial, const Hearing *hearing, bool optimised)
{
    const Case *test = hearing->test;
    Target target = {.device = trial->device, .optimised = optimised};
    // What the inspector has finished takes a CPU moments, unless it was miscompiled.
    if (hearing->inspected && device_is_pocl(trial->device))
        target.seconds = MIN(trial->key->judge->options.timeout,
                             1 + (double)hearing->inspected->facts.steps / 1e7);
    Attempt attempt = {
        .run = program_run(trial->program, test, test->main, hearing->part->starts, target)};
    attempt.verdict = findings_verdict(attempt.run->findings);
    if (attempt.verdict != VERDICT_PASS ||
        trial_accepts(trial, hearing, attempt.run, hearing->part->reference, &attempt.mismatch))
        return attempt;
    const Run *second = answer_key_second_opinion(trial->key, hearing->index, trial->device);
    if (second)
        trial_accepts(trial, hearing, attempt.run, second, &attempt.mismatch);
    attempt.verdict = findings_verdict(attempt.mismatch.findings);
    return attempt;
}

static void adopt(const Trial *trial, Hearing *hearing, Attempt *attempt)
{
    hearing_conclude_run(trial, hearing, attempt->run, &attempt->mismatch,
                         device_label(trial->device));
}

static bool same_buffers(const Run *a, const Run *b)
{
    bool same = a->buffers->len > 0 && a->buffers->len == b->buffers->len;
    for (guint i = 0; same && i < a->buffers->len; i++)
        same = g_bytes_equal(a->buffers->pdata[i], b->buffers->pdata[i]);
    return same;
}

static bool differs_in_floats(const Case *test, const Run *a, const Run *b)
{
    for (guint i = 0; i < a->buffers->len; i++)
        if (case_buffer(test, i)->shape.type.kind == NUMBER_FLOAT &&
            !g_bytes_equal(a->buffers->pdata[i], b->buffers->pdata[i]))
            return true;
    return false;
}

// Tells a compiler that fails on this kernel from one that fails on any.
static bool device_works(const Trial *trial)
{
    g_autoptr(Run) run = run_probe(trial->key->judge, trial->device);
    return run->findings->len == 0;
}

// Both of PoCL's builds have failed a case that the inspector ran cleanly.
static void settle_by_simulator(Trial *trial, Hearing *hearing, Attempt *plain,
                                const Attempt *optimised)
{
    const bool rounding = same_buffers(plain->run, optimised->run) &&
                          differs_in_floats(hearing->test, plain->run, hearing->inspected);
    const bool own_timeout =
        plain->verdict == VERDICT_TIMEOUT && trial->key->judge->options.timeout < 1;
    if (!hearing->inspected->program.has_barriers || rounding || own_timeout ||
        plain->verdict == VERDICT_UNSUPPORTED || !device_works(trial)) {
        adopt(trial, hearing, plain);
        return;
    }
    trial->pocl_miscompiles = true;
    result_note(trial->result, "PoCL mishandles this kernel's barriers, so the simulator's result "
                               "stands. A GPU is not affected.");
}

// PoCL is no witness for this kernel, so a case that only a device would run is simulated too.
static void simulate_instead(Trial *trial, Hearing *hearing)
{
    if (!trial->key->judge->options.outputs_only && case_fits_inspector(hearing->test)) {
        trial_inspect(trial, hearing);
        return;
    }
    g_autoptr(GArray) findings = findings_new();
    finding_advise(findings_add(findings, VERDICT_ERROR, 0,
                                "PoCL cannot be trusted with this kernel's barriers, and the case "
                                "is too large for the simulator."),
                   "Judge it on a GPU, or with a longer --timeout.");
    hearing_conclude(hearing, findings, device_label(trial->device));
}

// Both builds have failed a case that only the device runs.
static void settle_without_simulator(Trial *trial, Hearing *hearing, Attempt *plain,
                                     Attempt *optimised)
{
    // The plain build is the one to trust, but it may just have been too slow.
    const bool only_slow =
        plain->verdict == VERDICT_TIMEOUT && optimised->verdict != VERDICT_TIMEOUT;
    if (trial->pocl_miscompiles || (only_slow && trial->has_barriers))
        simulate_instead(trial, hearing);
    else
        adopt(trial, hearing, only_slow ? optimised : plain);
}

static void ask_other_build(Trial *trial, Hearing *hearing, Attempt *first, bool first_optimised)
{
    g_auto(Attempt) second = attempt_on_device(trial, hearing, !first_optimised);
    Attempt *plain = first_optimised ? &second : first,
            *optimised = first_optimised ? first : &second;
    if (second.verdict == VERDICT_PASS) {
        adopt(trial, hearing, &second);
        trial->plain_build_fails |= !first_optimised;
        if (first->verdict != VERDICT_TIMEOUT || first_optimised || hearing->inspected)
            result_note(trial->result, "One of PoCL's two ways of compiling got this kernel wrong; "
                                       "the other gives the right output.");
    } else if (hearing->inspected) {
        settle_by_simulator(trial, hearing, plain, optimised);
    } else {
        settle_without_simulator(trial, hearing, plain, optimised);
    }
}

// Warp calls off NVIDIA: the simulator's result stands, and the device can only confirm it.
static void run_emulated_warps(const Trial *trial, Hearing *hearing)
{
    if (hearing->inspected->facts.lockstep) {
        g_auto(Attempt) attempt = attempt_on_device(trial, hearing, false);
        if (attempt.verdict == VERDICT_PASS && !hearing->simulated.has_unwritten)
            adopt(trial, hearing, &attempt);
        if (attempt.verdict == hearing->result->verdict)
            hearing->result->ran_on = device_label(trial->device);
    }
    result_note(trial->result, "Warp calls were emulated on %s.", hearing->result->ran_on);
}

void trial_run_on_device(Trial *trial, Hearing *hearing)
{
    if (hearing->inspected && hearing->inspected->program.uses_warps &&
        !device_has_warps(trial->device)) {
        run_emulated_warps(trial, hearing);
        return;
    }
    const bool optimised = is_worth_optimising(hearing->test) || trial->plain_build_fails;
    g_auto(Attempt) first = attempt_on_device(trial, hearing, optimised);
    const bool both_wrong =
        hearing->inspected && !hearing->simulated_right && first.verdict == VERDICT_WRONG_OUTPUT;
    // Poison can be the right value by chance; the inspector knows that it was never written.
    if ((both_wrong && same_buffers(first.run, hearing->inspected)) ||
        (first.verdict == VERDICT_PASS && hearing->simulated.has_unwritten))
        hearing->result->ran_on = device_label(trial->device);
    else if (first.verdict == VERDICT_PASS || both_wrong || !device_is_pocl(trial->device))
        adopt(trial, hearing, &first);
    else
        ask_other_build(trial, hearing, &first, optimised);
}
