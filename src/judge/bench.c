#include "judge/bench.h"

#include "judge/support.h"
#include "judge/tuning.h"

#include <stdlib.h>

enum { WARM_UPS = 2, REPEATS = 9 };

typedef struct {
    AnswerKey *key;
    const Device *device;
    Program *program, *reference, *support;
    const char *source, *model; // the texts of the first two
    guint index;
    double seconds[2][REPEATS]; // the submission's, then the reference's
} Bench;

void timing_clear(Timing *timing)
{
    g_clear_pointer(&timing->case_name, g_free);
}

static guint64 case_bytes(const Case *test)
{
    guint64 bytes = 0;
    for (guint i = 0; i < test->buffers->len; i++)
        if (case_buffer(test, i)->role != ROLE_SCRATCH)
            bytes += plan_buffer_size(&case_buffer(test, i)->shape);
    return bytes;
}

static guint largest_case(const GPtrArray *cases)
{
    guint largest = 0;
    for (guint i = 1; i < cases->len && !((const Case *)cases->pdata[i])->hidden; i++)
        if (case_bytes(cases->pdata[i]) > case_bytes(cases->pdata[largest]))
            largest = i;
    return largest;
}

static Run *run_timed(const Bench *bench, Program *program, const Case *test,
                      const GPtrArray *starts, bool optimised)
{
    const Target target = {.device = program_device(program, bench->device),
                           .optimised = optimised};
    return program_run(program, test, test->main, starts, target);
}

static bool time_round(Bench *bench, guint round, bool optimised, GArray *findings)
{
    AnswerKey *key = bench->key;
    // A published bank has results for one seed only.
    const guint64 seed = key->seed + (bench->reference ? round + 1 : 0);
    g_autoptr(GPtrArray) tuned = cases_for_source(key, seed, bench->source, findings);
    g_autoptr(GPtrArray) usual = bench->model ? cases_for_source(key, seed, bench->model, findings)
                                              : g_ptr_array_ref(key->cases);
    if (!tuned || !usual)
        return false;
    const Case *test = tuned->pdata[bench->index], *untuned = usual->pdata[bench->index];
    g_autoptr(GPtrArray) starts =
        prepare_starts(key->judge, bench->device, key->exercise, untuned, findings);
    if (!starts)
        return false;
    g_autoptr(Run) reference =
        bench->reference ? run_timed(bench, bench->reference, untuned, starts, optimised) : NULL;
    g_autoptr(Run) run = run_timed(bench, bench->program, test, starts, optimised);
    g_auto(Mismatch) mismatch = {0};
    if (reference && reference->findings->len > 0) {
        findings_add(findings, VERDICT_ERROR, 0, "The reference could not be timed: %s",
                     findings_first(reference->findings)->message);
        return false;
    }
    const GArray *found = run->findings;
    const Run *wanted = reference ? reference : key->parts[bench->index].reference;
    if (found->len == 0 &&
        !(outputs_match(test, starts, run, wanted, &mismatch) &&
          checker_accepts(bench->support, bench->device, test, run, wanted, mismatch.findings)))
        found = mismatch.findings;
    g_array_append_vals(findings, found->data, found->len);
    if (round >= WARM_UPS) {
        bench->seconds[0][round - WARM_UPS] = (double)run->facts.nanoseconds / 1e9;
        bench->seconds[1][round - WARM_UPS] =
            reference ? (double)reference->facts.nanoseconds / 1e9 : 0;
    }
    return findings->len == 0;
}

static bool time_rounds(Bench *bench, bool optimised, GArray *findings)
{
    g_array_set_size(findings, 0);
    for (guint round = 0; round < WARM_UPS + REPEATS; round++)
        if (!time_round(bench, round, optimised, findings))
            return false;
    return true;
}

static int compare_seconds(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double seconds[REPEATS])
{
    qsort(seconds, REPEATS, sizeof *seconds, compare_seconds);
    return seconds[REPEATS / 2];
}

bool bench_source(AnswerKey *key, const Source *source, Timing *timing, GArray *findings,
                  GError **error)
{
    const Exercise *exercise = key->exercise;
    const Judge *judge = key->judge;
    g_autoptr(Program) program = program_of_submission(judge, exercise, source);
    // Its times are no use from the cache.
    const Source *model = forms_choose(&exercise->references, source->language);
    g_autoptr(Program) reference = model ? program_of_submission(judge, exercise, model) : NULL;
    g_autoptr(Program) support = program_of_bank(judge, exercise, exercise->support);
    const Device *device = judge_device_for(judge, exercise, findings);
    Bench bench = {.key = key,
                   .device = device,
                   .program = program,
                   .support = support,
                   .reference = reference,
                   .source = source->text,
                   .model = source_text(model),
                   .index = largest_case(key->cases)};
    const Case *test = key->cases->pdata[bench.index];
    const Device *timed = program_device(program, device);
    if (!timed || (reference && !program_device(reference, device)))
        return fail(
            error, FAILURE_MACHINE,
            "timing CUDA needs an NVIDIA GPU; `gpuquiz profile` counts its work without one");
    if (!device_has_warps(timed) &&
        (program_uses_warps(program, test) || (reference && program_uses_warps(reference, test))))
        return fail(error, FAILURE_MACHINE,
                    "warp calls are emulated on %s, so a time would mean nothing",
                    device_label(device));
    const bool optimised = time_rounds(&bench, true, findings);
    // PoCL's optimiser gets some right kernels wrong.
    if (!optimised && (!device_is_pocl(timed) || !time_rounds(&bench, false, findings)))
        return false;
    *timing = (Timing){
        g_strdup(test->name),     device_label(timed),     optimised, REPEATS, case_bytes(test),
        median(bench.seconds[0]), median(bench.seconds[1])};
    return true;
}
