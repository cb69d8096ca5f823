// Finds what a quiz's kernel really does. The inspector goes first, on unoptimised code, so the
// answer does not depend on whether some optimiser would delete an endless loop.
#include "judge/question.h"

static bool agree_on(const Case *test, guint index, const Run *a, const Run *b)
{
    const BufferSpec *buffer = case_buffer(test, index);
    const Type type = buffer->shape.type;
    const void *x = g_bytes_get_data(a->buffers->pdata[index], NULL);
    const void *y = g_bytes_get_data(b->buffers->pdata[index], NULL);
    for (size_t cell = 0; cell < plan_buffer_cells(&buffer->shape); cell++)
        if (!value_matches(cell_get(type, x, cell), cell_get(type, y, cell), type,
                           &buffer->tolerance))
            return false;
    return true;
}

static bool agree(const Case *test, const Run *a, const Run *b)
{
    if (a->findings->len > 0 || b->findings->len > 0)
        return findings_verdict(a->findings) == findings_verdict(b->findings);
    for (guint i = 0; i < test->buffers->len; i++)
        if (case_buffer(test, i)->role != ROLE_SCRATCH && !agree_on(test, i, a, b))
            return false;
    return true;
}

// An answer that changes with the order of atomics is not the one that a GPU would give.
static void check_other_order(Program *program, const Case *test, const GPtrArray *starts,
                              const char *asked, Target target, Run *inspected)
{
    target.schedule = SCHEDULE_REVERSED;
    g_autoptr(Run) other = program_run(program, test, test->main, starts, target);
    g_array_append_vals(inspected->findings, other->findings->data, other->findings->len);
    if (other->findings->len == 0 &&
        !agree_on(test, (guint)case_find_buffer(test, asked), inspected, other))
        findings_add(inspected->findings, VERDICT_RACE, inspected->program.order_line,
                     "`%s` depends on the order in which work-items reach their atomics.", asked);
}

// The inspector's marks say which cells were written, whoever's values are used.
static Run *with_marks(Run *run, const Run *inspected)
{
    for (guint i = 0; inspected && run->buffers->len > 0 && i < inspected->marks->len; i++)
        g_ptr_array_add(run->marks, g_bytes_ref(inspected->marks->pdata[i]));
    return run;
}

// The device's run, or NULL when the inspector's is the one to believe.
static Run *run_on_device(const Device *device, Program *program, const Case *test,
                          const GPtrArray *starts, const Run *inspected)
{
    const bool emulates = inspected && inspected->program.uses_warps && !device_has_warps(device);
    if (emulates && !inspected->facts.lockstep)
        return NULL;
    g_autoptr(Run) plain =
        program_run(program, test, test->main, starts, (Target){.device = device});
    if (!inspected || inspected->findings->len > 0 || agree(test, plain, inspected))
        return with_marks(g_steal_pointer(&plain), inspected);
    if (emulates)
        return NULL;
    if (!device_is_pocl(device) || verdict_is_unjudged(findings_verdict(plain->findings)))
        return with_marks(g_steal_pointer(&plain), inspected);
    g_autoptr(Run) optimised = program_run(program, test, test->main, starts,
                                           (Target){.device = device, .optimised = true});
    // PoCL's arithmetic outweighs the simulator's, but not its handling of barriers.
    const bool trusted = !inspected->program.has_barriers && agree(test, plain, optimised);
    return trusted ? with_marks(g_steal_pointer(&plain), inspected) : NULL;
}

Run *solve_case(const Judge *judge, const Device **device, Program *program, const Case *test,
                const GPtrArray *starts, const char *asked, const char **ran_on)
{
    g_autoptr(Run) inspected = NULL;
    *ran_on = INSPECTOR_LABEL;
    if (!judge->options.outputs_only) {
        const guint64 steps = MAX(LEAST_ALLOWANCE, plan_work_items(test->main) * 1000);
        inspected = program_run(program, test, test->main, starts, (Target){.steps = steps});
        if (asked && inspected->findings->len == 0 && inspected->program.order_matters)
            check_other_order(program, test, starts, asked, (Target){.steps = steps}, inspected);
        const Verdict verdict = findings_verdict(inspected->findings);
        // A loop that is not proven endless may just be long. Only a CPU is asked to find out.
        const bool undecided = verdict == VERDICT_TIMEOUT && !inspected->facts.endless &&
                               !inspected->program.uses_warps && machine_pocl(judge->machine);
        if (undecided)
            *device = machine_pocl(judge->machine);
        else if (verdict != VERDICT_PASS || judge->options.quiz_on_simulator)
            return g_steal_pointer(&inspected);
    } else if (!device_has_warps(*device) && program_uses_warps(program, test)) {
        Run *refused = run_new();
        findings_add(refused->findings, VERDICT_UNSUPPORTED, 0, WARPS_UNSUPPORTED);
        return refused;
    }
    Run *run = run_on_device(*device, program, test, starts, inspected);
    if (run && findings_verdict(run->findings) == VERDICT_UNSUPPORTED && judge->fallback) {
        run_free(run);
        *device = judge->fallback;
        run = run_on_device(*device, program, test, starts, inspected);
    }
    if (!run)
        return g_steal_pointer(&inspected);
    *ran_on = device_label(*device);
    return run;
}
