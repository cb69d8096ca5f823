#include "cli/grading/commands.h"

#include "grade/shard.h"

static char *out;
static gboolean changes_assignment;

static int run(Invocation *call, GError **error)
{
    g_auto(Grading) grading = {0};
    if (!grading_start(&grading, out, NULL, error))
        return FAILURE_USAGE;
    const RerunOptions rerun = {out != NULL, changes_assignment, NULL, grading.reports.roster};
    grading.terms = shards_merge((const char *const *)call->args, grading.record, &rerun, error);
    return grading.terms ? grading_report(&grading, call->json ? PRINT_JSON : PRINT_SUMMARY, error)
                         : FAILURE_USAGE;
}

static const GOptionEntry options[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Keep the record and the usual reports here", "DIR"},
    CHANGE_ASSIGNMENT_ENTRY(&changes_assignment),
    REPORT_OPTION_ENTRIES,
    G_OPTION_ENTRY_NULL};

const Command merge_command = {"merge", "SHARD...", "Put the shards of a grading together.",
                               1,       ANY_NUMBER, USES_JSON,
                               options, run};
