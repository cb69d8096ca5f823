#include "cli/grading/commands.h"

static int run(Invocation *call, GError **error)
{
    g_auto(Grading) grading = {0};
    if (!grading_reopen(&grading, call->args[0], error) ||
        !reports_check(grading.has_reports ? grading.folder : NULL, error))
        return FAILURE_USAGE;
    return reports_write(call, &grading, error);
}

static const GOptionEntry options[] = {REPORT_OPTION_ENTRIES, G_OPTION_ENTRY_NULL};

const Command report_command = {"report", "GRADING", "Write a grading's reports, without judging.",
                                1,        1,         USES_JSON,
                                options,  run};
