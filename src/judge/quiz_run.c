// Finds what a quiz's kernel does. The inspector's answer is the same on every machine, and does
// not depend on what an optimiser makes of the kernel, so the other runs are compared with it.
#include "judge/gather.h"
#include "judge/question.h"

typedef struct {
    const Question *question;
    guint index; // of the case
} Asked;

static bool is_prediction(const Asked *asked)
{
    return asked->question->exercise->kind == KIND_PREDICT;
}

static guint asked_index(const CaseRuns *runs)
{
    const Asked *asked = runs->context;
    return (guint)case_find_buffer(runs->test, asked->question->exercise->ask);
}

static bool probe_passes(const CaseRuns *runs, const Run *run)
{
    return outputs_match(runs->test, runs->starts, run, NULL, NULL);
}

static bool answers_agree(const CaseRuns *runs, const Run *a, const Run *b, bool roughly)
{
    if (!is_prediction(runs->context))
        return probe_passes(runs, a) == probe_passes(runs, b);
    const guint index = asked_index(runs);
    return buffers_agree(case_buffer(runs->test, index), a->buffers->pdata[index],
                         b->buffers->pdata[index], roughly);
}

static bool gives_stored_key(const CaseRuns *runs, const Run *run)
{
    const Asked *asked = runs->context;
    if (is_prediction(asked))
        return stored_key_has_values(asked->question, run->buffers->pdata[asked_index(runs)]);
    const Claim *claim = &g_array_index(asked->question->exercise->claims, Claim, asked->index);
    const Verdict verdict = probe_passes(runs, run) ? VERDICT_PASS : VERDICT_WRONG_OUTPUT;
    return stored_key_has_claim(asked->question, asked->index, verdict == claim->true_if);
}

// A bank's answers may have come from a device that rounds otherwise than the inspector. With no
// key to say so, only PoCL's last digits are believed.
static bool is_banks_answer(const CaseRuns *runs, RunKind kind)
{
    const Asked *asked = runs->context;
    const Run *run = runs->runs[kind], *inspected = runs->runs[RUN_IN_ORDER];
    const Exercise *exercise = asked->question->exercise;
    if (exercise->stored_key && !exercise->has_variants)
        return gives_stored_key(runs, run) && !gives_stored_key(runs, inspected);
    return kind != RUN_GPU && answers_agree(runs, run, inspected, true);
}

static Ending compare_answers(CaseRuns *runs, RunKind kind)
{
    const Asked *asked = runs->context;
    if (kind == RUN_IN_ORDER || !ending_has_output(runs->evidence.runs[RUN_IN_ORDER].ending) ||
        answers_agree(runs, runs->runs[kind], runs->runs[RUN_IN_ORDER], false))
        return END_RIGHT;
    if (run_is_on_device(kind) && is_banks_answer(runs, kind))
        return END_STORED;
    GArray *findings = runs->mismatches[kind].findings = findings_new();
    if (is_prediction(asked))
        findings_add(findings, VERDICT_WRONG_OUTPUT, 0, "`%s`", asked->question->exercise->ask);
    else
        findings_add(findings, VERDICT_WRONG_OUTPUT, 0, "Claim %u", asked->index + 1);
    return END_WRONG;
}

static void note_doubts(Question *question, const CaseRuns *runs)
{
    const Decision *decision = &runs->decision;
    const Run *run = runs->runs[decision->run];
    if (decision->reason == REASON_PRECISION && !question->inexact_name) {
        question->inexact_name = g_intern_string(run->facts.inexact_name);
        question->inexact_line = run->facts.inexact_line;
    }
    for (RunKind kind = RUN_GPU; kind < RUN_KINDS; kind++) {
        const Ending ending = runs->evidence.runs[kind].ending;
        if (runs->runs[RUN_IN_ORDER] && runs->evidence.runs[RUN_IN_ORDER].ending == END_RIGHT &&
            ending >= END_STORED && ending <= END_SLOW)
            question->disagreeing_device = device_label(case_runs_device(runs, kind));
    }
}

Run *question_run_case(Question *question, const Judge *judge, const Device *device,
                       Program *program, guint index, const GPtrArray *starts)
{
    Asked asked = {question, index};
    g_auto(CaseRuns) runs = {.judge = judge,
                             .device = device,
                             .program = program,
                             .test = question->cases->pdata[index],
                             .starts = starts,
                             .tries_precision = judge->options.quiz_on_inspector,
                             .compare = compare_answers,
                             .context = &asked,
                             .evidence = {.is_quiz = true}};
    gather(&runs, true);
    note_doubts(question, &runs);
    explain_tools(&runs, question->notes);
    // One probe that only the inspector ran does not speak for the others.
    if (is_prediction(&asked) || run_is_on_device(runs.decision.run))
        question->device = case_runs_tool(&runs);
    const Decision *decision = &runs.decision;
    // The student is asked for the exact answer; that it rests on precision is the author's to fix.
    if (decision->verdict != VERDICT_PASS && decision->reason != REASON_PRECISION) {
        Run *failed = run_new();
        explain_decision(&runs, failed->findings);
        failed->printed = g_strdup(runs.runs[decision->run]->printed);
        return failed;
    }
    const bool is_inspectors = ending_has_output(runs.evidence.runs[RUN_IN_ORDER].ending) &&
                               runs.evidence.runs[decision->run].ending != END_STORED;
    return g_steal_pointer(&runs.runs[is_inspectors ? RUN_IN_ORDER : decision->run]);
}
