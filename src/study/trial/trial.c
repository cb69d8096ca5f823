#include "study/trial/trial.h"

#include "judge/outputs.h"

#include <string.h>

enum { MOST_MEASUREMENTS = 6 };
// Guessed sizes are small, so a kernel that needs more steps than this is stuck.
#define GUESSED_ALLOWANCE (STEPS_PER_SECOND * 2)

typedef struct {
    const Judge *judge;
    const TrialKernel *kernels;
    guint count;
    const Wishes *wishes;
} Task;

static void run_clear(TrialRun *run)
{
    case_runs_clear(&run->runs);
    g_clear_pointer(&run->result, result_free);
    g_clear_pointer(&run->starts, g_ptr_array_unref);
    g_clear_pointer(&run->cases, g_ptr_array_unref);
    g_clear_pointer(&run->exercise, exercise_free);
}

void trial_free(Trial *trial)
{
    if (!trial)
        return;
    for (guint i = 0; i < trial->count; i++)
        run_clear(&trial->runs[i]);
    mismatch_clear(&trial->mismatch);
    setup_free(trial->setup);
    g_ptr_array_unref(trial->doubts);
    g_ptr_array_unref(trial->remarks);
    g_free(trial);
}

cJSON *trial_definition(const Setup *setup, const TrialRun *run, guint index)
{
    cJSON *definition = setup_definition(setup, index);
    json_add_text(definition, "language", run->file->opencl_version == 200 ? "2.0" : NULL);
    return definition;
}

// Makes the run's case from the set-up as it is now.
static bool load(const Task *task, Trial *trial, guint index, GError **error)
{
    TrialRun *run = &trial->runs[index];
    run_clear(run);
    g_autoptr(cJSON) definition = trial_definition(trial->setup, run, index);
    run->exercise = exercise_without_bank(definition, run->file->source, error);
    if (!run->exercise)
        return false;
    run->cases = exercise_cases(run->exercise, &(CaseOptions){task->judge->options.seed}, error);
    if (!run->cases)
        return false;
    if (!case_fits_inspector(run->cases->pdata[0]))
        return fail(error, FAILURE_USAGE,
                    "the inspector takes at most %d work-items and %d MiB; give smaller sizes",
                    INSPECTED_ITEMS_LIMIT, INSPECTED_BYTES_LIMIT >> 20);
    run->starts = case_starts(run->cases->pdata[0]);
    return true;
}

static guint64 allowance(const Task *task)
{
    const Wishes *wishes = task->wishes;
    const bool is_given = (wishes->settings && *wishes->settings) || wishes->global ||
                          task->judge->options.timeout != DEFAULT_TIMEOUT;
    return is_given ? (guint64)(MIN(task->judge->options.timeout, 1e6) * STEPS_PER_SECOND) + 1
                    : GUESSED_ALLOWANCE;
}

// Gives each guessed buffer the room that one run has reached for. False when none needed more.
static bool grow(Setup *setup, Entrant *entrant, const RunFacts *facts)
{
    bool grew = false;
    const guint32 *reach = facts->reach;
    for (Argument *buffer = setup->arguments; buffer < setup->arguments + setup->argument_count;
         buffer++) {
        if (!argument_is_buffer(buffer))
            continue;
        const guint64 needed = *reach++;
        if (needed <= buffer->needed || buffer->size_is_given)
            continue;
        buffer->needed = needed;
        buffer_resize(buffer, needed, NULL);
        grew = true;
    }
    for (guint i = 0; i < entrant->kernel->parameter_count; i++) {
        if (!entrant->local_is_given[i] && entrant->local_bytes[i] < facts->local_reach) {
            entrant->local_bytes[i] = facts->local_reach;
            grew = true;
        }
    }
    return grew;
}

// Starts from buffers of one element. Data may steer indices, so this can take several rounds.
static bool measure(const Task *task, Trial *trial, GError **error)
{
    Setup *setup = trial->setup;
    for (guint i = 0; i < setup->argument_count; i++) {
        setup->arguments[i].needed = 1;
        if (argument_is_buffer(&setup->arguments[i]))
            buffer_resize(&setup->arguments[i], 1, NULL);
    }
    for (guint round = 0, grew = true; grew && round < MOST_MEASUREMENTS; round++) {
        grew = false;
        for (guint i = 0; i < trial->count; i++) {
            if (!load(task, trial, i, error))
                return false;
            const TrialRun *own = &trial->runs[i];
            const Case *test = own->cases->pdata[0];
            g_autoptr(Run) run =
                program_run(own->file->program, test, test->main, own->starts,
                            (Target){.measures = true, .steps = allowance(task) / 2});
            grew |= grow(setup, &setup->entrants[i], &run->facts);
        }
    }
    guess_counts(setup);
    return true;
}

static Ending accept_any_output(CaseRuns *runs G_GNUC_UNUSED, RunKind kind G_GNUC_UNUSED)
{
    return END_RIGHT;
}

static void inspect(const Task *task, TrialRun *run)
{
    run->runs = (CaseRuns){.judge = task->judge,
                           .device = task->judge->device,
                           .program = run->file->program,
                           .test = run->cases->pdata[0],
                           .starts = run->starts,
                           .allowance = allowance(task),
                           .compare = accept_any_output};
    const bool is_decided = gather(&run->runs, false);
    Result *result = run->result = result_new(run->exercise);
    result->file = g_strdup(run->file->source->path);
    result->source = g_strdup(run->file->source->text);
    result->device = INSPECTOR_LABEL;
    result_conclude(result, is_decided ? run->runs.decision.verdict : VERDICT_PASS);
    if (result->verdict != VERDICT_PASS)
        explain_decision(&run->runs, result->findings);
}

static bool depends_on_order(const TrialRun *run)
{
    const CaseRuns *runs = &run->runs;
    for (RunKind kind = RUN_REVERSED; kind <= RUN_INTERLEAVED; kind++)
        if (runs->runs[kind] && run->result->verdict == VERDICT_PASS &&
            !outputs_match(runs->test, run->starts, runs->runs[kind], runs->runs[RUN_IN_ORDER],
                           NULL))
            return true;
    return false;
}

static bool inspect_all(const Task *task, Trial *trial, GError **error)
{
    trial->depends_on_order = false;
    for (guint i = 0; i < trial->count; i++) {
        if (!load(task, trial, i, error))
            return false;
        inspect(task, &trial->runs[i]);
        trial->depends_on_order |= depends_on_order(&trial->runs[i]);
    }
    return true;
}

// NULL, and no error, when these sizes are not worth a try.
static Trial *attempt(const Task *task, const Extent *group, bool is_ragged, GError **error)
{
    g_autoptr(Trial) trial = g_new(Trial, 1);
    *trial = (Trial){.count = task->count,
                     .doubts = g_ptr_array_new_with_free_func(g_free),
                     .remarks = g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < task->count; i++)
        trial->runs[i] = (TrialRun){task->kernels[i].file, task->kernels[i].kernel};
    trial->setup = setup_new(trial->runs[0].kernel, trial->runs[1].kernel, task->wishes, error);
    if (!trial->setup)
        return NULL;
    guess_values(trial->setup);
    return guess_launch(trial->setup, group, is_ragged) && measure(task, trial, error) &&
                   inspect_all(task, trial, error)
               ? g_steal_pointer(&trial)
               : NULL;
}

Verdict trial_verdict(const Trial *trial)
{
    Verdict verdict =
        trial->mismatch.findings ? findings_verdict(trial->mismatch.findings) : VERDICT_PASS;
    for (guint i = 0; i < trial->count; i++)
        verdict = verdict_first(verdict, trial->runs[i].result->verdict);
    return verdict;
}

static bool is_clean(const Trial *trial)
{
    return trial && trial_verdict(trial) == VERDICT_PASS;
}

// Whether other sizes could end otherwise, and soon.
static bool is_worth_varying(const Trial *trial)
{
    return !trial || trial_verdict(trial) < VERDICT_TIMEOUT ||
           trial_verdict(trial) == VERDICT_WRONG_OUTPUT;
}

// Sets `fits` when the kernel has no fault with such work-groups, at least for even sizes.
static Trial *try_group(const Task *task, const Extent *group, bool *fits, GError **error)
{
    g_autoptr(Trial) ragged = attempt(task, group, true, error);
    if (*error)
        return NULL;
    g_autoptr(Trial) even =
        is_worth_varying(ragged) ? attempt(task, group, false, ragged ? NULL : error) : NULL;
    *fits = is_clean(ragged) || is_clean(even);
    Trial *kept = ragged ? g_steal_pointer(&ragged) : g_steal_pointer(&even);
    if (kept && !is_clean(kept))
        trial_add_doubts(kept, is_clean(even) ? even : NULL);
    return kept;
}

static bool has_several_groups(const Trial *trial)
{
    const Entrant *entrant = trial->setup->entrants;
    return extent_volume(&entrant->global) > extent_volume(&entrant->local);
}

static Trial *try_groups(const Task *task, GError **error)
{
    g_autoptr(Setup) given =
        setup_new(task->kernels[0].kernel, task->count > 1 ? task->kernels[1].kernel : NULL,
                  task->wishes, error);
    if (!given)
        return NULL;
    g_autoptr(GArray) groups = likely_groups(given);
    bool fits = false;
    g_autoptr(Trial) first = try_group(task, &g_array_index(groups, Extent, 0), &fits, error);
    for (guint i = 1; first && !fits && is_worth_varying(first) && i < groups->len; i++) {
        g_autoptr(GError) ignored = NULL;
        g_autoptr(Trial) next = try_group(task, &g_array_index(groups, Extent, i), &fits, &ignored);
        // One large work-group would only hide a race between several.
        fits = fits && (has_several_groups(next) || !has_several_groups(first));
        if (!fits)
            continue;
        g_autofree char *size = extent_text(&g_array_index(groups, Extent, 0));
        notes_add(next->remarks, "The first guess was --local %s, but that gives %s.", size,
                  verdict_names[trial_verdict(first)]);
        return g_steal_pointer(&next);
    }
    return g_steal_pointer(&first);
}

// Outputs that only change places, as after a compaction, are compared in any order.
static bool allow_any_order(const Task *task, Trial *trial, GError **error)
{
    trial->setup->any_order = true;
    if (!inspect_all(task, trial, error))
        return false;
    trial->setup->any_order = !trial->depends_on_order;
    notes_add(trial->remarks,
              trial->depends_on_order
                  ? "The output depends on the order in which work-items reach their atomics. That "
                    "is a race, unless several outputs are right."
                  : "The order of the output depends on which work-item reaches an atomic first.");
    return !trial->depends_on_order || inspect_all(task, trial, error);
}

static void keep_results(Trial *trial)
{
    const Run *first = trial->runs[0].runs.runs[RUN_IN_ORDER];
    const Run *other = trial->count > 1 ? trial->runs[1].runs.runs[RUN_IN_ORDER] : NULL;
    const bool compares = other && is_clean(trial);
    const TrialRun *own = &trial->runs[0];
    if (compares)
        outputs_match(own->runs.test, own->starts, first, other, &trial->mismatch);
    CaseResult *kept = case_result_new(own->kernel->name, false);
    g_ptr_array_add(own->result->cases, kept);
    kept->ran_on = INSPECTOR_LABEL;
    kept->verdict = trial_verdict(trial);
    kept->printed = g_strdup(first->printed);
    kept->counted = first->buffers->len > 0;
    kept->reference_counted = compares;
    memcpy(kept->counts, first->facts.counts, sizeof kept->counts);
    if (compares)
        memcpy(kept->reference_counts, other->facts.counts, sizeof kept->counts);
    keep_outputs(own->runs.test, own->starts, first, compares && !is_clean(trial) ? other : NULL,
                 true, kept);
}

static void remark_on_idleness(Trial *trial)
{
    const TrialRun *run = trial->runs;
    const GPtrArray *buffers = run->runs.runs[RUN_IN_ORDER]->buffers;
    for (guint i = 0; i < buffers->len; i++)
        if (!g_bytes_equal(buffers->pdata[i], run->starts->pdata[i]))
            return;
    if (buffers->len > 0 && is_clean(trial))
        notes_add(trial->remarks,
                  "With this set-up it changes no buffer, so little has been tried.");
}

Trial *trial_run(const Judge *judge, const TrialKernel *kernels, guint count, const Wishes *wishes,
                 GError **error)
{
    const Task task = {judge, kernels, count, wishes};
    g_autoptr(Trial) trial = try_groups(&task, error);
    if (!trial || (trial->depends_on_order && !allow_any_order(&task, trial, error)))
        return NULL;
    keep_results(trial);
    remark_on_idleness(trial);
    if (!is_clean(trial) && trial->doubts->len == 0)
        trial_add_doubts(trial, NULL);
    if (!kernels[0].kernel->uses_groups && kernels[0].kernel->dimensions && !wishes->global)
        notes_add(trial->remarks, "It cannot tell one work-group from another, so it runs as one.");
    return g_steal_pointer(&trial);
}

static bool writes_more_than_zeros(const TrialRun *run)
{
    const Run *first = run->runs.runs[RUN_IN_ORDER];
    for (guint i = 0; i < first->buffers->len; i++) {
        const Comparison buffer = comparison_of(run->runs.test, i, run->starts, first, first);
        const Type type = buffer.buffer->shape.type;
        for (size_t cell = 0; cell < buffer.cells; cell++) {
            const guint64 bits = cell_get(type, buffer.got, cell);
            if (bits && bits != cell_get(type, buffer.start, cell))
                return true;
        }
    }
    return false;
}

const char *trial_obstacle(const Trial *trial)
{
    if (!is_clean(trial))
        return "an exercise's reference must have no fault";
    if (trial->depends_on_order)
        return "the output depends on the order of the atomics, so the exercise needs a checker";
    return writes_more_than_zeros(trial->runs)
               ? NULL
               : "with these values the kernel changes nothing, or writes only zeros; give others";
}
