#include "judge/traced_case.h"

#include "bank/forms.h"
#include "judge/expected.h"
#include "judge/tuning.h"

void traced_case_free(TracedCase *traced)
{
    if (!traced)
        return;
    tracer_free(traced->tracer);
    program_free(traced->program);
    g_clear_pointer(&traced->cases, g_ptr_array_unref);
    g_array_unref(traced->refusal);
    source_free(traced->source);
    g_free(traced);
}

// The run that a fault rests on. RUN_KINDS when the inspector has seen none.
static RunKind faulty_run(const CaseRuns *runs)
{
    const Decision *decision = &runs->decision;
    if (decision->reason != REASON_UNDECIDED && decision->verdict < VERDICT_OVER_BUDGET)
        return decision->run;
    return runs->evidence.runs[RUN_IN_ORDER].ending == END_RIGHT ? RUN_KINDS : RUN_IN_ORDER;
}

static void open_tracer(TracedCase *traced, CaseRuns *runs, RunKind kind)
{
    const bool is_faulty = kind != RUN_KINDS;
    kind = is_faulty ? kind : RUN_IN_ORDER;
    g_autoptr(GArray) findings = findings_new();
    // Where a device would have had the last word, the inspector's own findings stand.
    if (runs->decision.reason == REASON_UNDECIDED)
        runs->decision = (Decision){runs->evidence.runs[kind].verdict, REASON_RUN, kind};
    if (is_faulty)
        explain_decision(runs, findings);
    const Verdict verdict = findings_verdict(findings);
    if (verdict == VERDICT_BUILD_ERROR || verdict_is_unjudged(verdict)) {
        g_array_append_vals(traced->refusal, findings->data, findings->len);
        return;
    }
    if (traced->tracer && !findings_say_more(findings, traced->tracer->findings))
        return;
    tracer_free(traced->tracer);
    traced->tracer = tracer_new(traced->program, traced->source->text, runs->test, runs->starts,
                                inspector_target(runs, kind));
    tracer_begin(traced->tracer, findings, &runs->mismatches[kind]);
}

// With `only_if_faulty`, a case that is right leaves no tracer. Returns whether another case is
// worth trying.
static bool try_case(TracedCase *traced, Expected expected, bool only_if_faulty, GError **error)
{
    const Judge *judge = expected.key->judge;
    const Device *device = judge_device_for(judge, expected.key->exercise, traced->refusal);
    expected.part =
        device ? answer_key_case(expected.key, expected.index, device, traced->refusal, error)
               : NULL;
    if (!expected.part)
        return false;
    Case inspected = *(const Case *)traced->cases->pdata[expected.index];
    inspected.inspect = true;
    g_auto(CaseRuns) runs = {.judge = judge,
                             .device = device,
                             .program = traced->program,
                             .test = &inspected,
                             .starts = expected.part->starts,
                             .reference = expected.part->reference,
                             .tries_precision = true,
                             .compare = compare_with_key,
                             .context = &expected};
    gather(&runs, false);
    runs.test = traced->cases->pdata[expected.index];
    const RunKind kind = faulty_run(&runs);
    if (kind != RUN_KINDS || !only_if_faulty)
        open_tracer(traced, &runs, kind);
    // Each further case would take as long to be stopped.
    const Run *run = runs.runs[RUN_IN_ORDER];
    const bool took_long = run->findings->len > 0 && run->facts.steps >= LEAST_ALLOWANCE;
    return only_if_faulty && !took_long && traced->refusal->len == 0;
}

static bool can_trace(const Case *test)
{
    return !test->hidden && case_fits_inspector(test);
}

static void choose_case(TracedCase *traced, AnswerKey *key, const char *name, GError **error)
{
    const Case *named = name ? find_visible_case(traced->cases, name, true, error) : NULL;
    g_autoptr(Program) support = program_of_bank(key->judge, key->exercise, key->exercise->support);
    bool goes_on = !*error;
    for (int round = name != NULL; round < 2 && !traced->tracer; round++) {
        for (guint i = 0; i < traced->cases->len && goes_on; i++) {
            const Case *test = traced->cases->pdata[i];
            // Large cases say no more about a kernel that has already failed.
            if (named ? test == named : can_trace(test) && (test->inspect || !traced->tracer))
                goes_on = try_case(traced, (Expected){.key = key, .index = i, .support = support},
                                   round == 0, error);
        }
    }
    if (goes_on && !traced->tracer)
        fail(error, FAILURE_USAGE, "every case is hidden, or too large for the inspector");
}

TracedCase *traced_case_new(AnswerKey *key, const char *path, const char *name, GError **error)
{
    if (key->judge->options.outputs_only) {
        fail(error, FAILURE_USAGE, "a trace needs the inspector, which --outputs-only leaves out");
        return NULL;
    }
    g_autofree char *text = source_read(path, error);
    if (!text)
        return NULL;
    g_autoptr(TracedCase) traced = g_new0(TracedCase, 1);
    traced->refusal = findings_new();
    traced->source = exercise_submission(key->exercise, path, text);
    traced->program = program_of_submission(key->judge, key->exercise, traced->source);
    traced->cases = cases_for_source(key, key->seed, text, traced->refusal);
    if (traced->cases)
        choose_case(traced, key, name, error);
    return *error ? NULL : g_steal_pointer(&traced);
}
