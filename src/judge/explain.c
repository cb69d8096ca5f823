// Puts a decision into words.
#include "judge/costs.h"
#include "judge/gather.h"
#include "run/vocabulary.h"

// What the run went wrong with, to follow a sentence that says why.
static const char *effect(const CaseRuns *runs, RunKind kind)
{
    const GArray *findings = case_runs_findings(runs, kind);
    return findings->len ? findings_first(findings)->message : "";
}

static void explain_order(const CaseRuns *runs, GArray *findings)
{
    const guint32 line = runs->runs[RUN_IN_ORDER]->program.order_line;
    if (runs->evidence.is_quiz) {
        findings_add(findings, VERDICT_RACE, line,
                     "%s depends on the order in which work-items reach their atomics.",
                     effect(runs, runs->decision.run));
        return;
    }
    finding_advise(
        findings_add(findings, VERDICT_RACE, line,
                     "The result depends on the order in which work-items reach their atomics: one "
                     "order gives the right output, and another does not.\n%s",
                     effect(runs, runs->decision.run)),
        "Each atomic is indivisible, but two in a row are not, and nothing says who comes first. "
        "A compare-and-swap must try again when it fails.");
}

static void explain_precision(const CaseRuns *runs, GArray *findings)
{
    const RunFacts *facts = &runs->runs[runs->decision.run]->facts;
    const bool is_low = runs->decision.run != RUN_HIGH;
    finding_advise(
        findings_add(findings, VERDICT_WRONG_OUTPUT, facts->inexact_line,
                     "The result is right only if this %s is exact. A GPU may give %s for 8, and "
                     "that can become the integer %s.\n%s",
                     facts->inexact_name, is_low ? "7.9999995" : "8.000001", is_low ? "7" : "9",
                     effect(runs, runs->decision.run)),
        "Stay in integers: (a + b - 1) / b rounds a quotient up, and 1UL << k is 2 to the power of "
        "k. Or leave a margin, by rounding to the nearest integer or correcting the result.");
}

static void explain_budget(const CaseRuns *runs, GArray *findings)
{
    const Run *run = runs->runs[RUN_IN_ORDER];
    const bool was_stopped = run->findings->len > 0;
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        if (!exceeds_budget(runs->test, &run->facts, kind))
            continue;
        g_autofree char *name = count_label(kind);
        const LineProfile *costliest = costliest_line(run->lines, kind);
        finding_advise(
            findings_add(findings, VERDICT_OVER_BUDGET,
                         was_stopped ? findings_first(run->findings)->line
                         : costliest ? costliest->line
                                     : 0,
                         "%s %s %lu %s, and the budget is %ld.",
                         was_stopped ? "The kernel was too slow, and was stopped here. By then"
                                     : "The output is right, but",
                         kind == COUNT_PER_ITEM ? "the busiest work-item made" : "it took",
                         run->facts.counts[kind], kind == COUNT_PER_ITEM ? "accesses" : name,
                         runs->test->budget[kind]),
            count_advice(kind));
    }
}

static void explain_slowness(const CaseRuns *runs, Finding *finding)
{
    const Run *run = runs->runs[runs->decision.run];
    const guint64 needed = runs->reference ? runs->reference->facts.steps : 0;
    g_autofree char *more =
        needed && run->facts.steps / needed > 1
            ? g_strdup_printf(" That is %lu times the reference's work.", run->facts.steps / needed)
            : g_strdup("");
    g_strlcat(finding->message, more, sizeof finding->message);
    finding_advise(
        finding, !runs->test->inspect && !runs->judge->options.outputs_only
                     ? "It ended on the smaller cases, so it is probably too slow rather than "
                       "endless. Look for far more work than the task needs."
                     : "It was stopped as too slow, with no proof that it never ends. Look for far "
                       "more work than the task needs, or a loop whose condition stays true.");
}

static void explain_run(const CaseRuns *runs, GArray *findings)
{
    const Decision *decision = &runs->decision;
    const GArray *found = case_runs_findings(runs, decision->run);
    const Ending ending = runs->evidence.runs[decision->run].ending;
    if (ending == END_BROKEN) {
        finding_advise(findings_add(findings, VERDICT_ERROR, 0, "%s cannot run any kernel. %s",
                                    case_runs_tool(runs), effect(runs, decision->run)),
                       "This is no verdict on the kernel. `gpuquiz doctor` checks the tools.");
        return;
    }
    // The others are most often its consequences.
    for (guint i = 0; i < found->len; i++)
        if (g_array_index(found, Finding, i).verdict == decision->verdict)
            g_array_append_vals(findings, &g_array_index(found, Finding, i), 1);
    if (ending == END_SLOW)
        explain_slowness(runs, &g_array_index(findings, Finding, findings->len - 1));
    // But a race can be what sent an index astray.
    for (guint i = 0; i < found->len && decision->verdict == VERDICT_OUT_OF_BOUNDS; i++) {
        if (g_array_index(found, Finding, i).verdict == VERDICT_RACE) {
            g_array_append_vals(findings, &g_array_index(found, Finding, i), 1);
            break;
        }
    }
}

// The cast explains a wrong value better than the value's pattern or its range does.
static void advise_bits(const CaseRuns *runs, GArray *findings)
{
    const Run *inspected = runs->runs[RUN_IN_ORDER];
    const Verdict verdict = runs->decision.verdict;
    if (!inspected || !inspected->program.cast_line || findings->len == 0 ||
        (verdict != VERDICT_WRONG_OUTPUT && verdict != VERDICT_UNINITIALIZED))
        return;
    g_autofree char *advice = g_strdup_printf(
        "The atomic on line %u gets a float that was cast, which changes its value. To keep its "
        "bits, use %s.",
        inspected->program.cast_line,
        program_language(runs->program) == CUDA_LANGUAGE ? "__float_as_uint and __uint_as_float"
                                                         : "as_uint and as_float");
    for (guint i = 0; i < findings->len; i++)
        finding_advise(&g_array_index(findings, Finding, i), i == 0 ? advice : NULL);
}

void explain_decision(const CaseRuns *runs, GArray *findings)
{
    const guint first = findings->len;
    switch (runs->decision.reason) {
    case REASON_ORDER:
        explain_order(runs, findings);
        break;
    case REASON_PRECISION:
        explain_precision(runs, findings);
        break;
    case REASON_BUDGET:
        explain_budget(runs, findings);
        break;
    case REASON_PARAMETER:
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0, "%s",
                                    runs->runs[RUN_IN_ORDER]->facts.odd_parameter),
                       "Keep the parameters' types, and any struct, as the starter has them.");
        break;
    case REASON_UNSETTLED:
        finding_advise(findings_add(findings, VERDICT_ERROR, 0,
                                    "PoCL cannot be trusted with this kernel, and the "
                                    "inspector cannot take this case."),
                       "Judge it on a GPU, or with a longer --timeout.");
        break;
    default:
        explain_run(runs, findings);
        advise_bits(runs, findings);
    }
    // A compiler's message quotes the source, which must stay as it is.
    if (runs->decision.verdict != VERDICT_BUILD_ERROR)
        reword_findings(program_language(runs->program), findings, first);
}

// Why a device did not judge a case. A hidden case's reason could give away its values.
static void note_absence(const CaseRuns *runs, RunKind kind, const char *instead, GPtrArray *notes)
{
    const bool is_secret = runs->test->hidden && !runs->judge->options.reveal_hidden;
    if (is_secret && notes->len > 0)
        return;
    notes_add(notes, "%s could not run this kernel, so %s.%s%s",
              device_label(case_runs_device(runs, kind)), instead, is_secret ? "" : " ",
              is_secret ? "" : effect(runs, kind));
}

// A driver that does not load may be the GPU's that would have judged.
static void note_failed_drivers(const Judge *judge, GPtrArray *notes)
{
    if (judge->options.device || !device_is_pocl(judge->device))
        return;
    for (guint i = 0; i < judge->machine->drivers->len; i++) {
        const Driver *driver = judge->machine->drivers->pdata[i];
        if (driver->failure && driver->expects_device)
            notes_add(notes, "PoCL ran this kernel, since %s offers no device. %s", driver->library,
                      driver->failure);
    }
}

static void note_failed_cuda_driver(const Judge *judge, GPtrArray *notes)
{
    const Driver *driver = judge->machine->cuda;
    if (!judge->options.device && driver && driver->failure && driver->expects_device)
        notes_add(notes, "The inspector alone ran this kernel, since %s offers no device. %s",
                  driver->library, driver->failure);
}

void explain_tools(const CaseRuns *runs, GPtrArray *notes)
{
    const Decision *decision = &runs->decision;
    const Run *inspected = runs->runs[RUN_IN_ORDER];
    const bool is_emulated = !runs->evidence.needs_no_device && inspected &&
                             inspected->program.uses_warps && !device_has_warps(runs->device);
    const bool has_gpu_failed = runs->evidence.runs[RUN_GPU].ending >= END_REFUSED;
    if (decision->run > RUN_GPU)
        note_failed_drivers(runs->judge, notes);
    if (inspected && inspected->program.has_host_code && !runs->evidence.is_quiz)
        notes_add(notes, "The host code in this file was parsed and never run. The exercise "
                         "launches the kernel itself.");
    if (runs->evidence.needs_no_device)
        note_failed_cuda_driver(runs->judge, notes);
    if (is_emulated && decision->verdict == VERDICT_PASS && !runs->evidence.is_quiz)
        notes_add(notes, "Warp calls were emulated on %s.", case_runs_tool(runs));
    if (is_emulated)
        return;
    if (decision->reason == REASON_NO_DEVICE)
        note_absence(runs,
                     runs->runs[RUN_GPU]     ? RUN_GPU
                     : runs->runs[RUN_PLAIN] ? RUN_PLAIN
                                             : RUN_OPTIMISED,
                     "the inspector's result stands", notes);
    else if (has_gpu_failed && (runs->runs[RUN_PLAIN] || runs->runs[RUN_OPTIMISED]))
        note_absence(runs, RUN_GPU, "PoCL did", notes);
    if (decision->reason == REASON_OTHER_BUILD)
        notes_add(notes, "One of PoCL's two ways of compiling got this kernel wrong; the other "
                         "gives the right output.");
    if (decision->reason == REASON_MISCOMPILED)
        notes_add(notes,
                  "PoCL mishandles this kernel%s, so the inspector's result stands. A GPU is not "
                  "affected.",
                  runs->evidence.has_barriers ? "'s barriers" : "");
}
