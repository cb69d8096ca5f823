#include "cli/grading/commands.h"

static int run(Invocation *call, GError **error)
{
    g_auto(Grading) grading = {0};
    if (!grading_reopen(&grading, call->args[0], error) ||
        !grading_prepare_reports(&grading, error))
        return FAILURE_USAGE;
    return grading_report(&grading, call->json ? PRINT_JSON : PRINT_SUMMARY, error);
}

static const GOptionEntry options[] = {REPORT_OPTION_ENTRIES, G_OPTION_ENTRY_NULL};

const Command report_command = {"report", "GRADING", "Write a grading's reports, without judging.",
                                1,        1,         USES_JSON,
                                options,  run};
