#include "judge/code.h"

#include "base/files.h"
#include "base/text.h"
#include "judge/trial.h"

// False when the case cannot be heard: with `error` set when that is the bank's fault.
static bool open_hearing(Trial *trial, Hearing *hearing, GError **error)
{
    g_autoptr(GArray) findings = findings_new();
    hearing->part = answer_key_case(trial->key, hearing->index, trial->device, findings, error);
    if (!hearing->part)
        hearing_conclude(hearing, findings, device_label(trial->device));
    return hearing->part != NULL;
}

static bool is_fault(Verdict verdict)
{
    return verdict < VERDICT_WRONG_OUTPUT || verdict_is_unjudged(verdict);
}

// True when the inspector has found what no device needs to confirm.
static bool stands_on_inspection(const Hearing *hearing)
{
    return is_fault(hearing->result->verdict) ||
           (hearing->inspected && hearing->inspected->findings->len > 0);
}

static void hear_on_device(Trial *trial, Hearing *hearing)
{
    const bool needs_simulator = !hearing->inspected && !device_has_warps(trial->device) &&
                                 program_uses_warps(trial->program, hearing->test);
    if (needs_simulator &&
        (trial->key->judge->options.outputs_only || !case_fits_inspector(hearing->test))) {
        g_autoptr(GArray) findings = findings_new();
        findings_add(findings, VERDICT_UNSUPPORTED, 0, WARPS_UNSUPPORTED);
        hearing_conclude(hearing, findings, device_label(trial->device));
        return;
    }
    if (needs_simulator)
        trial_inspect(trial, hearing);
    if (!stands_on_inspection(hearing))
        trial_run_on_device(trial, hearing);
}

static bool hear_all(Trial *trial, Hearing *hearings, guint count, GError **error)
{
    const JudgeOptions *options = &trial->key->judge->options;
    g_autoptr(GError) fault = NULL;
    bool faulty = false, may_hang = false;
    for (Hearing *hearing = hearings; hearing < hearings + count && !fault; hearing++) {
        if (!hearing->test->inspect || options->outputs_only)
            continue;
        if (open_hearing(trial, hearing, &fault))
            trial_inspect(trial, hearing);
        faulty |= stands_on_inspection(hearing);
        // Only a kernel that has been seen to end may go on.
        may_hang |= trial->has_timed_out || verdict_is_unjudged(hearing->result->verdict);
    }
    const bool goes_on = !may_hang && (!faulty || options->every_case);
    for (Hearing *hearing = hearings; goes_on && hearing < hearings + count && !fault; hearing++) {
        // Large cases take long, and say no more about a kernel that has already failed.
        if (!hearing->test->inspect && faulty && !options->every_case)
            continue;
        if (!stands_on_inspection(hearing) && open_hearing(trial, hearing, &fault))
            hear_on_device(trial, hearing);
        faulty |= hearing->result->verdict != VERDICT_PASS;
        hearing->result->is_complete = !verdict_is_unjudged(hearing->result->verdict);
        if (hearing->test->inspect)
            trial_check_budget(hearing);
        if (hearing->result->verdict == VERDICT_TIMEOUT && !options->every_case)
            break; // each further case would wait as long
    }
    if (!fault)
        return true;
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

// A pointer of another type than its buffer explains a failure better than its effects do.
static void blame_signature(Hearing *hearing)
{
    const Verdict verdict = hearing->result->verdict;
    const Run *reference = hearing->part ? hearing->part->reference : NULL;
    if (!hearing->inspected || !*hearing->inspected->facts.odd_parameter ||
        (verdict != VERDICT_WRONG_OUTPUT && verdict != VERDICT_OUT_OF_BOUNDS) ||
        (reference && *reference->facts.odd_parameter))
        return;
    g_autoptr(GArray) findings = findings_new();
    finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0, "%s",
                                hearing->inspected->facts.odd_parameter),
                   "Keep the parameters' types as the starter has them.");
    hearing_conclude(hearing, findings, hearing->result->ran_on);
}

static void sum_up(Result *result, bool reveal_hidden)
{
    Verdict verdict = VERDICT_PASS;
    for (guint i = 0; i < result->cases->len; i++)
        verdict = verdict_first(verdict, ((const CaseResult *)result->cases->pdata[i])->verdict);
    result_conclude(result, verdict);
    for (guint i = 0; i < result->cases->len; i++) {
        CaseResult *test = result->cases->pdata[i];
        const bool secret = test->hidden && !reveal_hidden;
        if (secret)
            case_result_redact(test);
        if (!test->ran_on)
            test->verdict = verdict;
        if (!test->ran_on || test->verdict != verdict || verdict == VERDICT_PASS ||
            result->failed_case)
            continue;
        result->failed_case = g_strdup(test->name);
        g_array_append_vals(result->findings, test->findings->data, test->findings->len);
        if (secret)
            finding_advise(
                findings_add(result->findings, verdict, 0, "A hidden case gave this verdict."),
                "Think of sizes and values that the visible cases do not have.");
    }
}

static bool try_cases(AnswerKey *key, const Device *device, const GPtrArray *cases, Result *result,
                      GError **error)
{
    const Exercise *exercise = key->exercise;
    g_autoptr(Program) program = program_new(key->judge, result->source, exercise->language, false);
    g_autoptr(Program) support =
        exercise->support ? program_new(key->judge, exercise->support, exercise->language, false)
                          : NULL;
    Trial trial = {
        .key = key, .device = device, .program = program, .support = support, .result = result};
    g_autofree Hearing *hearings = g_new0(Hearing, cases->len);
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        hearings[i] = (Hearing){
            .index = i, .test = test, .result = case_result_new(test->name, test->hidden)};
        g_ptr_array_add(result->cases, hearings[i].result);
    }
    if (key->builds_ahead)
        program_build_ahead(program, cases->pdata[0], device);
    const bool heard = hear_all(&trial, hearings, cases->len, error);
    for (guint i = 0; i < cases->len; i++) {
        blame_signature(&hearings[i]);
        run_free(hearings[i].inspected);
        mismatch_clear(&hearings[i].simulated);
    }
    answer_key_rest(key);
    sum_up(result, key->judge->options.reveal_hidden);
    return heard;
}

static Result *result_for(const AnswerKey *key, const char *file)
{
    Result *result = result_new(key->exercise);
    result->file = g_strdup(file);
    result->device = device_label(key->judge->device);
    result->seed = key->seed;
    result->outputs_only = key->judge->options.outputs_only;
    return result;
}

static Result *judge_on(AnswerKey *key, const Device *device, const char *file, const char *source,
                        GError **error)
{
    g_autoptr(Result) result = result_for(key, file);
    result->source = g_strdup(source);
    device = device ? device : judge_device_for(key->judge, key->exercise, result->findings);
    g_autoptr(GHashTable) tuning = read_tuning(key->exercise, source, result->findings);
    g_autoptr(GPtrArray) cases = tuned_cases(key, tuning, result->findings);
    if (!device || !cases) {
        result_conclude(result, findings_verdict(result->findings));
        return g_steal_pointer(&result);
    }
    result->device = device_label(device);
    if (device != key->judge->device)
        result_note(result, "%s cannot run this exercise, so PoCL did.",
                    device_label(key->judge->device));
    return try_cases(key, device, cases, result, error) ? g_steal_pointer(&result) : NULL;
}

static bool has_unsupported_case(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++)
        if (((const CaseResult *)result->cases->pdata[i])->verdict == VERDICT_UNSUPPORTED)
            return true;
    return false;
}

Result *judge_source(AnswerKey *key, const char *file, const char *source, GError **error)
{
    judge_warm_up(key->judge);
    g_autoptr(Result) result = judge_on(key, NULL, file, source, error);
    if (result && key->judge->fallback && has_unsupported_case(result))
        return judge_on(key, key->judge->fallback, file, source, error);
    return g_steal_pointer(&result);
}

static Result *refuse(const AnswerKey *key, const char *file, Verdict verdict, const char *why)
{
    Result *result = result_for(key, file);
    findings_add(result->findings, verdict, 0, "%s", why);
    result_conclude(result, verdict);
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
