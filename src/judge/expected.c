#include "judge/expected.h"

#include "judge/support.h"

#include <string.h>

// No one tool's values convict: what differs from the key is also compared with the reference's
// result on the run's own tool.
static Ending compare_with_reference(CaseRuns *runs, RunKind kind)
{
    const Expected *expected = runs->context;
    const KeyCase *part = expected->part;
    const Case *test = runs->test;
    const Run *run = runs->runs[kind];
    Mismatch *mismatch = &runs->mismatches[kind];
    if (outputs_match(test, runs->starts, run, part->reference, mismatch))
        return END_RIGHT;
    const Run *second =
        answer_key_second_opinion(expected->key, expected->index, case_runs_device(runs, kind));
    if (second && outputs_match(test, runs->starts, run, second, NULL)) {
        g_array_set_size(mismatch->findings, 0);
        g_clear_pointer(&mismatch->map, output_map_free);
        return END_RIGHT;
    }
    // An optimised build is the least to be trusted, so its values are not the ones to show.
    if (second && part->target.optimised)
        outputs_match(test, runs->starts, run, second, mismatch);
    // Another inspector made a published bank's results, and may have rounded an integer apart.
    const bool integers_too = expected->key->published && run->facts.conversions != 0;
    return outputs_are_near(test, runs->starts, run, part->reference, integers_too) ? END_NEAR
                                                                                    : END_WRONG;
}

static bool checker_reads_floats(const Case *test)
{
    for (guint i = 0; i < test->buffers->len; i++)
        if (case_buffer(test, i)->role == ROLE_CHECKED &&
            type_has_floats(case_buffer(test, i)->shape.type))
            return true;
    return false;
}

// As outputs are, a checker that objects is also given the reference's result on the run's tool.
static bool passes_checker(CaseRuns *runs, RunKind kind, GArray *findings)
{
    const Expected *expected = runs->context;
    const Case *test = runs->test;
    const Run *run = runs->runs[kind];
    if (checker_accepts(expected->support, runs->device, test, run, expected->part->reference,
                        findings))
        return true;
    const Run *second = test->references->len
                            ? answer_key_second_opinion(expected->key, expected->index,
                                                        case_runs_device(runs, kind))
                            : NULL;
    if (!second)
        return false;
    g_array_set_size(findings, 0);
    return checker_accepts(expected->support, runs->device, test, run, second, findings);
}

static Ending compare_output(CaseRuns *runs, RunKind kind)
{
    const Ending ending = compare_with_reference(runs, kind);
    GArray *findings = runs->mismatches[kind].findings;
    if (ending != END_RIGHT || passes_checker(runs, kind, findings))
        return ending;
    if (findings_verdict(findings) == VERDICT_ERROR)
        return END_FAILED;
    return checker_reads_floats(runs->test) ? END_NEAR : END_WRONG;
}

Ending compare_with_key(CaseRuns *runs, RunKind kind)
{
    Expected *expected = runs->context;
    const Run *run = runs->runs[kind];
    if (kind < RUN_LOW || kind > RUN_HIGH_LOW)
        return compare_output(runs, kind);
    const Ending exact = runs->evidence.runs[RUN_IN_ORDER].ending;
    // An error that changed no integer is the tolerance's business.
    if (run->facts.conversions == runs->runs[RUN_IN_ORDER]->facts.conversions)
        return exact;
    const Ending ending = compare_output(runs, kind);
    // No kernel can be held to a precision that the expected values lack. Powers always were.
    if (ending <= exact || !ending_has_output(ending) || strstr(run->facts.inexact_name, "pow") ||
        !answer_key_may_be_inexact(expected->key, expected->index))
        return ending;
    expected->forgiven = run;
    return exact;
}
