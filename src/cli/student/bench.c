#include "cli/student/commands.h"

#include "judge/bench.h"
#include "judge/code.h"
#include "report/command_json.h"
#include "report/page.h"

enum { SMALLEST_TELLING = 100000 }; // bytes

static char *file;

static void print_timing(const Invocation *call, const char *id, const Timing *timing)
{
    g_auto(Page) page = page_for(stdout);
    page_say(&page, STYLE_PLAIN, "%s, case \"%s\" (%.3g MB) on %s: median of %u runs", id,
             timing->case_name, (double)timing->bytes / 1e6, timing->device, timing->repeats);
    const char *const names[] = {"yours", "reference"};
    const double seconds[] = {timing->seconds, timing->reference_seconds};
    for (size_t i = 0; i < G_N_ELEMENTS(names) && seconds[i] > 0; i++) {
        const double rate = (double)timing->bytes / seconds[i] / 1e9;
        page_add(&page, STYLE_PLAIN, "  %-10s %10.4f ms %10.2f GB/s\n", names[i], seconds[i] * 1e3,
                 rate);
    }
    if (timing->reference_seconds > 0)
        page_say(&page, STYLE_PLAIN, "Yours takes %.2f times as long as the reference.",
                 timing->seconds / timing->reference_seconds);
    if (timing->bytes < SMALLEST_TELLING)
        page_say(&page, STYLE_WARNING, "On a case this small, most of the time is the launch's.");
    if (!timing->optimised)
        page_say(&page, STYLE_WARNING,
                 "Both are unoptimised: PoCL's optimiser got one of them wrong.");
    if (call->json)
        print_bench_json(id, timing);
    else
        page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
    const char *kernel = file ? file : kernel_file(call->args[0]);
    g_autofree char *path = exercise ? submitted_path(call, exercise, kernel, error) : NULL;
    const Judge *judge = path ? invocation_judge(call, error) : NULL;
    g_autoptr(AnswerKey) key = judge ? answer_key_new(judge, exercise, error) : NULL;
    g_autoptr(Result) result = key ? judge_submitted(key, path, error) : NULL;
    if (!result)
        return FAILURE_USAGE;
    g_auto(Timing) timing = {0};
    if (result->verdict != VERDICT_PASS)
        return print_result(call, result);
    g_autoptr(Source) source = exercise_submission(exercise, path, result->source);
    if (bench_source(key, source, &timing, result->findings, error)) {
        print_timing(call, exercise->id, &timing);
        return EXIT_PASSED;
    }
    result_conclude(result, findings_verdict(result->findings));
    return *error ? FAILURE_MACHINE : print_result(call, result);
}

static const GOptionEntry options[] = {
    {"file", 0, 0, G_OPTION_ARG_FILENAME, &file, "Time this file, not the work folder's", "KERNEL"},
    G_OPTION_ENTRY_NULL};

const Command bench_command = {
    "bench", "ID", "Time a kernel that passes, beside the reference.",
    1,       1,    USES_BANK | USES_WORK | USES_JUDGE | USES_SEED | USES_JSON,
    options, run};
