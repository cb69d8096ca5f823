// `watch`: the tutor in a terminal, and elsewhere a stream of verdicts.
#include "cli/student/tutor.h"

#include "report/command_json.h"
#include "study/checker.h"

static char *file;

static void print_verdict(const Invocation *call, Result *result)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    g_ptr_array_add(results, result);
    if (!call->json) {
        print_results(call, results);
        return;
    }
    print_results_json(results, result->device, result->seed, true);
}

static bool check(const Invocation *call, const Checker *checker, GError **error)
{
    g_autoptr(Result) result = judge_submitted(checker->key, checker->path, error);
    if (!result)
        return false;
    g_autoptr(GError) trouble = NULL;
    if (!checker_record(checker, result, &trouble))
        result_note(result, "Not recorded: %s", trouble->message);
    print_verdict(call, result);
    return true;
}

static int stream(Invocation *call, const char *path, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
    g_autofree char *checked = exercise ? submitted_path(call, exercise, path, error) : NULL;
    const Judge *judge = checked ? invocation_judge(call, error) : NULL;
    g_autoptr(Checker) checker =
        judge ? checker_open(judge, call->work, g_steal_pointer(&exercise), path, error) : NULL;
    if (!checker)
        return FAILURE_USAGE;
    checker_warm_up(checker);
    g_autoptr(Saves) saves = saves_new();
    saves_focus(saves, checker->path);
    for (bool is_saved = true; has_reader(); is_saved = saves_wait(saves, -1).of_focus)
        if (is_saved && !check(call, checker, error))
            return FAILURE_USAGE;
    return EXIT_PASSED;
}

static int run(Invocation *call, GError **error)
{
    if (file && call->arg_count == 0)
        return fail(error, FAILURE_USAGE, "--file goes with an ID");
    const char *path = file ? file : kernel_file(call->args[0]);
    if (path && !call->language)
        call->language = source_language_of(path);
    if (call->json || !has_terminal())
        return stream(call, path, error);
    g_autoptr(Exercise) exercise = call->arg_count ? chosen_exercise(call, error) : NULL;
    g_autofree char *checked =
        exercise && path ? submitted_path(call, exercise, path, error) : NULL;
    return *error ? FAILURE_USAGE : run_tutor(call, exercise ? exercise->id : NULL, checked, error);
}

static const GOptionEntry options[] = {{"file", 0, 0, G_OPTION_ARG_FILENAME, &file,
                                        "Watch this file, not the work folder's", "KERNEL"},
                                       G_OPTION_ENTRY_NULL};

const Command watch_command = {
    "watch", "[ID]", "Work through the course, with a check on every save.",
    0,       1,      USES_BANK | USES_WORK | USES_JUDGE | USES_SEED | USES_JSON,
    options, run};
