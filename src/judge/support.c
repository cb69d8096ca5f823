#include "judge/support.h"

#include "judge/outputs.h"

enum { OPTIMISED_FROM_ITEMS = 1 << 18 };

bool is_inspected(const Judge *judge, const Case *test)
{
    return test->inspect && !judge->options.outputs_only;
}

bool is_worth_optimising(const Case *test)
{
    return !test->inspect && plan_work_items(test->main) >= OPTIMISED_FROM_ITEMS;
}

enum { MOST_TARGETS = 4 };

static guint list_targets(const Program *program, const Device *device, const Case *test,
                          const Plan *stage, Target targets[MOST_TARGETS])
{
    const Judge *judge = program_judge(program);
    guint count = 0;
    // A student's --timeout is no limit for the bank's own kernels.
    const double seconds = MAX(judge->options.timeout, DEFAULT_TIMEOUT) * 10;
    const Device *pocl = program_language(program) != OPENCL_LANGUAGE ? NULL
                         : device_is_pocl(device)                     ? device
                                                                      : judge->fallback;
    device = program_device(program, device);
    if (!is_inspected(judge, test)) {
        if (device && device != pocl)
            targets[count++] = (Target){.device = device, .seconds = seconds};
        // This build may be miscompiled into an endless loop, so it gets less time.
        if (pocl && stage == test->main && is_worth_optimising(test))
            targets[count++] =
                (Target){.device = pocl, .optimised = true, .seconds = DEFAULT_TIMEOUT};
        if (pocl)
            targets[count++] = (Target){.device = pocl, .seconds = seconds};
    }
    if (count == 0 || (!judge->options.outputs_only && case_fits_inspector(test)))
        targets[count++] = (Target){0};
    return count;
}

Run *run_trusted(Program *program, const Device *device, const Case *test, const Plan *stage,
                 const GPtrArray *starts, Target *used)
{
    Target targets[MOST_TARGETS];
    const guint count = list_targets(program, device, test, stage, targets);
    for (guint i = 0;; i++) {
        g_autoptr(Run) run = program_run(program, test, stage, starts, targets[i]);
        if (used)
            *used = targets[i];
        if (run->findings->len == 0 || i + 1 == count)
            return g_steal_pointer(&run);
    }
}

GPtrArray *prepare_starts(const Judge *judge, const Device *device, const Exercise *exercise,
                          const Case *test, GArray *findings)
{
    g_autoptr(GPtrArray) starts = case_starts(test);
    if (!test->setup)
        return g_steal_pointer(&starts);
    g_autoptr(Program) support = program_of_bank(judge, exercise, exercise->support);
    g_autoptr(Run) run = run_trusted(support, device, test, test->setup, starts, NULL);
    g_array_append_vals(findings, run->findings->data, run->findings->len);
    return run->findings->len ? NULL : g_ptr_array_ref(run->buffers);
}

bool checker_accepts(Program *support, const Device *device, const Case *test, const Run *run,
                     const Run *reference, GArray *findings)
{
    if (!test->checker)
        return true;
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    g_ptr_array_extend(given, run->buffers, NULL, NULL);
    for (guint i = 0; i < test->references->len; i++)
        g_ptr_array_add(given,
                        reference->buffers->pdata[g_array_index(test->references, guint, i)]);
    g_autoptr(Run) check = run_trusted(support, device, test, test->checker, given, NULL);
    const Verdict verdict = findings_verdict(check->findings);
    if (verdict_is_unjudged(verdict) || verdict == VERDICT_BUILD_ERROR) {
        findings_add(findings, VERDICT_ERROR, 0, "The exercise's checker failed: %s",
                     findings_first(check->findings)->message);
        return false;
    }
    // A checker that goes astray has followed an index in the submission's output.
    if (verdict == VERDICT_PASS &&
        *(const gint32 *)g_bytes_get_data(check->buffers->pdata[test->buffers->len], NULL) == 0)
        return true;
    g_autoptr(GString) text = g_string_new(test->checker_message);
    append_checked_values(text, test, run);
    findings_add(findings, VERDICT_WRONG_OUTPUT, 0, "%s", text->str);
    return false;
}
