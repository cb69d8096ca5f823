// Takes a submission through the cases of a key: first all that the inspector can decide, and then,
// unless it has failed already, all that need a device.
#include "judge/code.h"

#include "base/files.h"
#include "base/text.h"
#include "judge/costs.h"
#include "judge/expected.h"
#include "judge/outputs.h"
#include "judge/support.h"
#include "judge/tiers.h"
#include "judge/tuning.h"

#include <string.h>

// Kernels are judged side by side, but one that is timed has the device to itself.
static GRWLock device_lock;

typedef struct {
    CaseRuns runs;
    Expected expected;
    CaseResult *result;
    bool is_decided;
} CodeCase;

typedef struct {
    CodeCase *cases;
    guint count;
    Result *result;
    GError *fault; // of the bank
    bool has_failed, is_stopped;
    // What the cases so far have shown of the kernel.
    bool was_inspected, has_barriers, may_hang, plain_build_fails, pocl_miscompiles;
} Judging;

// What the run printed and computed, and what the inspector counted.
static void keep_run(const CodeCase *one, RunKind kind)
{
    const CaseRuns *runs = &one->runs;
    const JudgeOptions *options = &runs->judge->options;
    CaseResult *result = one->result;
    const bool is_shown_whole = result->hidden && result->verdict != VERDICT_PASS &&
                                one->expected.key->shows_hidden_failure;
    const Run *inspected = runs->runs[RUN_IN_ORDER];
    result->printed = g_strdup(runs->runs[kind]->printed);
    if (options->keep_outputs || is_shown_whole)
        keep_outputs(runs->test, runs->starts, runs->runs[kind], runs->reference,
                     options->keep_expected || is_shown_whole, result);
    if (!inspected)
        return;
    result->counted = inspected->buffers->len > 0;
    memcpy(result->counts, inspected->facts.counts, sizeof result->counts);
    result->steps = inspected->facts.steps;
    const Run *reference = answer_key_costs(one->expected.key, one->expected.index,
                                            program_language(runs->program), runs->reference);
    result->reference_steps = reference ? reference->facts.steps : 0;
    result->reference_counted = result->reference_steps > 0;
    if (result->reference_counted)
        memcpy(result->reference_counts, reference->facts.counts, sizeof result->counts);
}

static void report_case(CodeCase *one, Result *whole)
{
    CaseRuns *runs = &one->runs;
    const Decision *decision = &runs->decision;
    CaseResult *result = one->result;
    result->verdict = decision->verdict;
    result->ran_on = case_runs_tool(runs);
    result->is_complete = !verdict_is_unjudged(decision->verdict);
    explain_decision(runs, result->findings);
    explain_tools(runs, whole->notes);
    if (decision->reason == REASON_RUN || decision->reason == REASON_NO_DEVICE)
        result->map = g_steal_pointer(&runs->mismatches[decision->run].map);
    keep_run(one, decision->run);
    tiers_measure_case(whole, runs);
    draw_outputs(runs->test, runs->starts, runs->runs[decision->run], runs->reference,
                 decision->verdict == VERDICT_WRONG_OUTPUT, runs->judge->options.keep_outputs,
                 whole->pictures);
    if (one->expected.forgiven)
        result_note(whole,
                    "The result depends on the last bit of the %s in line %u, so a GPU may give "
                    "another. This exercise does not hold that against you.",
                    one->expected.forgiven->facts.inexact_name,
                    one->expected.forgiven->facts.inexact_line);
    if (decision->run > RUN_GPU ||
        (decision->reason == REASON_NO_DEVICE && runs->evidence.needs_no_device))
        whole->device = result->ran_on;
    whole->rests_on_clock |= run_is_on_device(decision->run) && result->verdict == VERDICT_TIMEOUT;
}

static void learn_from_case(Judging *judging, const CaseRuns *runs)
{
    const Decision *decision = &runs->decision;
    const Run *inspected = runs->runs[RUN_IN_ORDER];
    judging->was_inspected |= inspected != NULL;
    judging->has_barriers |= inspected && inspected->program.has_barriers;
    if (decision->reason == REASON_UNDECIDED)
        return;
    const Run *run = runs->runs[decision->run];
    const Ending ending = runs->evidence.runs[decision->run].ending;
    // A run with an earlier fault may have used up its steps too.
    const bool took_long =
        ending == END_SLOW || (ending == END_FAULT && run->facts.steps >= LEAST_ALLOWANCE);
    judging->has_failed |= decision->verdict != VERDICT_PASS;
    judging->may_hang |= took_long || run->facts.endless;
    // Each further case would wait as long, for a kernel that has failed already.
    judging->is_stopped |= took_long && !runs->judge->options.every_case;
    judging->plain_build_fails |=
        decision->reason == REASON_OTHER_BUILD && decision->run == RUN_OPTIMISED;
    judging->pocl_miscompiles |= decision->reason == REASON_MISCOMPILED;
}

// False when the key has no answer for the case, through the bank's fault or the machine's.
static bool open_case(Judging *judging, CodeCase *one)
{
    Expected *expected = &one->expected;
    CaseRuns *runs = &one->runs;
    expected->part = answer_key_case(expected->key, expected->index, runs->device,
                                     one->result->findings, &judging->fault);
    if (!expected->part) {
        one->result->verdict = findings_verdict(one->result->findings);
        one->result->ran_on = device_label(runs->device);
        one->is_decided = judging->has_failed = true;
        return false;
    }
    runs->starts = expected->part->starts;
    runs->reference = expected->part->reference;
    runs->evidence.optimises = is_worth_optimising(runs->test) || judging->plain_build_fails;
    runs->evidence.pocl_miscompiles = judging->pocl_miscompiles;
    if (!runs->runs[RUN_IN_ORDER])
        runs->evidence.has_barriers = judging->has_barriers || !judging->was_inspected;
    return true;
}

static void advance_case(Judging *judging, CodeCase *one, bool on_device)
{
    if (one->is_decided || judging->fault || judging->is_stopped || !open_case(judging, one))
        return;
    one->is_decided = gather(&one->runs, on_device);
    learn_from_case(judging, &one->runs);
    if (!one->is_decided)
        return;
    report_case(one, judging->result);
    case_runs_clear(&one->runs);
}

// The inspector's word on a case that no device ran, because another case had failed.
static void report_unfinished_case(CodeCase *one)
{
    CaseRuns *runs = &one->runs;
    if (one->is_decided || runs->evidence.runs[RUN_IN_ORDER].ending != END_RIGHT)
        return;
    one->result->ran_on = INSPECTOR_LABEL;
    keep_run(one, RUN_IN_ORDER);
}

static void advance_cases(Judging *judging, const Judge *judge)
{
    CodeCase *const cases = judging->cases, *const end = cases + judging->count;
    for (CodeCase *one = cases; one < end; one++)
        if (is_inspected(judge, one->runs.test))
            advance_case(judging, one, false);
    if (judging->has_failed && !judge->options.every_case)
        return;
    for (CodeCase *one = cases; one < end && one->expected.key->builds_ahead; one++)
        program_build_ahead(one->runs.program, one->runs.test,
                            (Target){one->runs.device, is_worth_optimising(one->runs.test)});
    for (CodeCase *one = cases; one < end; one++) {
        const bool is_unseen = !is_inspected(judge, one->runs.test);
        // Large cases take long, and say no more about a kernel that has already failed.
        if (!one->runs.test->inspect && judging->has_failed && !judge->options.every_case)
            continue;
        // A kernel that hangs on a GPU can freeze the screen.
        if (is_unseen && judging->may_hang && judge->fallback)
            one->runs.device = judge->fallback;
        advance_case(judging, one, true);
    }
}

// The first case with the verdict, unless a visible one says more.
static const CaseResult *failed_case(const Result *result)
{
    const CaseResult *first = NULL;
    for (guint i = 0; i < result->cases->len && result->verdict != VERDICT_PASS; i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (test->ran_on && test->verdict == result->verdict &&
            (!first || (!test->hidden && findings_say_more(test->findings, first->findings))))
            first = test;
    }
    return first;
}

static void sum_up(Result *result, const AnswerKey *key)
{
    Verdict verdict = VERDICT_PASS;
    for (guint i = 0; i < result->cases->len; i++)
        verdict = verdict_first(verdict, ((const CaseResult *)result->cases->pdata[i])->verdict);
    result_conclude(result, verdict);
    const CaseResult *failed = failed_case(result);
    for (guint i = 0; i < result->cases->len; i++) {
        CaseResult *test = result->cases->pdata[i];
        const bool secret = test->hidden && !key->judge->options.reveal_hidden &&
                            !(test == failed && key->shows_hidden_failure);
        if (secret)
            case_result_redact(test);
        if (!test->ran_on)
            test->verdict = verdict;
        if (test != failed)
            continue;
        result->failed_case = g_strdup(test->name);
        g_array_append_vals(result->findings, test->findings->data, test->findings->len);
        if (secret)
            finding_advise(
                findings_add(result->findings, verdict, 0, "A hidden case gave this verdict."),
                "Think of sizes and values that the visible cases do not have.");
    }
}

static bool is_chosen(const AnswerKey *key, guint index)
{
    const Case *test = key->cases->pdata[index];
    return !(test->hidden && key->skips_hidden) && (!key->only || key->only == test);
}

static bool judge_cases(AnswerKey *key, const Device *device, const GPtrArray *cases,
                        Result *result, GError **error)
{
    const Exercise *exercise = key->exercise;
    g_autoptr(Source) source = exercise_submission(exercise, result->file, result->source);
    g_autoptr(Program) program = program_of_submission(key->judge, exercise, source);
    g_autoptr(Program) support = program_of_bank(key->judge, exercise, exercise->support);
    g_autofree CodeCase *all = g_new(CodeCase, cases->len);
    guint count = 0;
    for (guint i = 0; i < cases->len; i++) {
        if (!is_chosen(key, i))
            continue;
        const Case *test = cases->pdata[i];
        CodeCase *one = &all[count++];
        *one = (CodeCase){.runs = {.judge = key->judge,
                                   .device = device,
                                   .program = program,
                                   .test = test,
                                   .tries_precision = true,
                                   .compare = compare_with_key,
                                   .context = &one->expected},
                          .expected = {.key = key, .index = i, .support = support},
                          .result = case_result_new(test->name, test->hidden)};
        one->result->weight = test->weight;
        g_ptr_array_add(result->cases, one->result);
    }
    if (key->builds_ahead)
        program_build_ahead(program, cases->pdata[0], (Target){.device = device});
    Judging judging = {.cases = all, .count = count, .result = result};
    advance_cases(&judging, key->judge);
    for (guint i = 0; i < count; i++) {
        report_unfinished_case(&all[i]);
        case_runs_clear(&all[i].runs);
    }
    answer_key_rest(key);
    sum_up(result, key);
    if (exercise->tier_count == 0)
        note_costliness(result, program_language(program));
    if (judging.fault)
        g_propagate_error(error, judging.fault);
    return !judging.fault;
}

static Result *result_for(const AnswerKey *key, const char *file)
{
    Result *result = result_new(key->exercise);
    result->file = g_strdup(file);
    const SourceLanguage *language = exercise_language_of(key->exercise, file);
    result->device = tool_label(judge_device_in(key->judge, key->judge->device, language));
    result->seed = key->seed;
    result->outputs_only = key->judge->options.outputs_only;
    tiers_open(result, key->exercise);
    return result;
}

Result *judge_source(AnswerKey *key, const char *file, const char *source, GError **error)
{
    judge_warm_up(key->judge);
    g_autoptr(Result) result = result_for(key, file);
    result->source = g_strdup(source);
    const Device *device = judge_device_for(key->judge, key->exercise, result->findings);
    g_autoptr(GPtrArray) cases = cases_for_source(key, key->seed, source, result->findings);
    note_plan(key->exercise, cases, result);
    if (!device || !cases) {
        result_conclude(result, findings_verdict(result->findings));
        tiers_conclude(result, key);
        return g_steal_pointer(&result);
    }
    result->device =
        tool_label(judge_device_in(key->judge, device, exercise_language_of(key->exercise, file)));
    if (device != key->judge->device &&
        exercise_language_of(key->exercise, file) == OPENCL_LANGUAGE)
        result_note(result, "%s cannot run this exercise, so PoCL did.",
                    device_label(key->judge->device));
    g_rw_lock_reader_lock(&device_lock);
    const bool is_judged = judge_cases(key, device, cases, result, error);
    g_rw_lock_reader_unlock(&device_lock);
    if (!is_judged)
        return NULL;
    g_autoptr(GRWLockWriterLocker) alone =
        tiers_will_time(result, key) ? g_rw_lock_writer_locker_new(&device_lock) : NULL;
    tiers_conclude(result, key);
    return g_steal_pointer(&result);
}

static Result *refuse(AnswerKey *key, const char *file, Verdict verdict, const char *why)
{
    Result *result = result_for(key, file);
    findings_add(result->findings, verdict, 0, "%s", why);
    result_conclude(result, verdict);
    tiers_conclude(result, key);
    return result;
}

Result *judge_bytes(AnswerKey *key, const char *file, GBytes *bytes, GError **error)
{
    if (g_bytes_get_size(bytes) > SOURCE_SIZE_LIMIT)
        return refuse(key, file, VERDICT_BUILD_ERROR,
                      "The file is larger than the limit of 1 MiB.");
    g_autoptr(GError) cause = NULL;
    g_autofree char *source = text_decode(bytes, file, true, &cause);
    return source ? judge_source(key, file, source, error)
                  : refuse(key, file, VERDICT_BUILD_ERROR, cause->message);
}

Result *judge_file(AnswerKey *key, const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = file_read(path, SOURCE_SIZE_LIMIT, &cause);
    if (bytes)
        return judge_bytes(key, path, bytes, error);
    return refuse(key, path,
                  g_file_test(path, G_FILE_TEST_EXISTS) ? VERDICT_BUILD_ERROR : VERDICT_MISSING,
                  cause->message);
}
