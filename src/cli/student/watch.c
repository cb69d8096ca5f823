#include "cli/student/commands.h"

#include "report/json.h"
#include "study/desk.h"
#include "study/saves.h"

#include <stdio.h>

static char *file;

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = invocation_exercise(call, call->args[0], error);
    g_autofree char *path = exercise ? submitted_path(call, exercise, file, error) : NULL;
    const Judge *judge =
        path && invocation_work(call, error) ? invocation_judge(call, error) : NULL;
    g_autoptr(Desk) desk =
        judge ? desk_open(judge, call->work, g_steal_pointer(&exercise), file, error) : NULL;
    if (!desk)
        return FAILURE_USAGE;
    desk_warm_up(desk);
    g_autoptr(Saves) saves = saves_new();
    saves_focus(saves, desk->path);
    while (!ferror(stdout)) {
        g_autoptr(Result) result = desk_check(desk, error);
        if (!result || !desk_record(desk, result, error))
            return FAILURE_USAGE;
        g_autoptr(GPtrArray) results = g_ptr_array_new();
        g_ptr_array_add(results, result);
        g_autoptr(cJSON) root = report_json_new();
        report_json_add_results(root, results, result->device, result->seed);
        if (call->json)
            report_json_print_line(root);
        else
            print_results(call, results);
        while (!saves_wait(saves, -1).of_focus)
            continue;
    }
    return FAILURE_MACHINE;
}

static const GOptionEntry options[] = {{"file", 0, 0, G_OPTION_ARG_FILENAME, &file,
                                        "Watch this file, not the work folder's", "KERNEL"},
                                       G_OPTION_ENTRY_NULL};

const Command watch_command = {
    "watch", "ID", "Check a kernel each time that you save it.",
    1,       1,    USES_BANK | USES_WORK | USES_JUDGE | USES_SEED | USES_JSON,
    options, run};
