#include "cli/grading/commands.h"

#include "grade/grading.h"
#include "report/class/gradebook.h"
#include "report/class/replay.h"
#include "report/json.h"

static gboolean unconfined;

static void print(const Invocation *call, const Replay *replay, const Result *graded)
{
    if (call->json) {
        g_autoptr(cJSON) root = replay_json(replay, graded);
        report_json_print(root);
        return;
    }
    g_auto(Page) page = page_for(stdout);
    page_add_replay(&page, replay, graded);
    page_flush_to_log(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    g_auto(Grading) grading = {0};
    if (!grading_reopen(&grading, call->args[0], error))
        return FAILURE_USAGE;
    guint item = 0;
    g_autoptr(Scored) scored =
        grading_look_up(&grading, call->args[1], call->args[2], &item, error);
    g_autoptr(Bank) bank =
        scored ? bank_open(call->bank_root ? call->bank_root : grading.terms->bank, error) : NULL;
    if (!bank || !insist_on_confinement(bank, unconfined, error))
        return FAILURE_USAGE;
    const Result *graded = scored_result(scored, item);
    g_autoptr(Replay) replay =
        replay_case(bank, &call->judging, grading.terms, graded, call->args[3], error);
    if (!replay)
        return FAILURE_USAGE;
    print(call, replay, graded);
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    g_ptr_array_add(results, replay->result);
    return results_status(results);
}

static const GOptionEntry options[] = {{"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined,
                                        "Go on even if this machine cannot confine submissions",
                                        NULL},
                                       G_OPTION_ENTRY_NULL};

const Command replay_command = {"replay",
                                "GRADING STUDENT ID [CASE]",
                                "Run one graded case again, and show all of it, hidden or not.",
                                3,
                                4,
                                USES_BANK | USES_JSON,
                                options,
                                run};
