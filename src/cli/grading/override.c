#include "cli/grading/commands.h"

#include "report/class/gradebook.h"

#include <string.h>

static char *reason;
static gboolean removes;

static bool read_score(const char *text, const Item *item, double *score, GError **error)
{
    char *end = NULL;
    *score = g_ascii_strtod(text, &end);
    return (end != text && !*end && *score >= 0 && *score <= item->points) ||
           fail(error, FAILURE_USAGE, "the score for %s is a number from 0 to " SCORE, item->id,
                item->points);
}

static bool change(const Invocation *call, const Grading *grading, const Scored *scored,
                   const Item *item, GError **error)
{
    double score = 0;
    if (grading->terms->shards)
        return fail(error, FAILURE_USAGE, "this is one shard; override in the folder of `merge`");
    if (removes)
        return override_remove(grading->record, scored->submission, item->id, error);
    return read_score(call->args[3], item, &score, error) &&
           override_set(grading->record, scored->submission, item->id, score, reason, error);
}

static void add_score(Page *page, const Scored *scored, guint item)
{
    const Result *result = scored_result(scored, item);
    if (scored_is_pending(scored, result))
        page_add(page, STYLE_PLAIN, "%s", scored_outcome(scored, result));
    else
        page_add(page, STYLE_PLAIN, SCORE, result->score);
}

static void print_change(const Scored *before, const Scored *after, guint item)
{
    g_auto(Page) page = page_for(stdout);
    page_add(&page, STYLE_PLAIN, "%s, %s: ", after->submission->handle,
             scored_result(after, item)->id);
    add_score(&page, after, item);
    page_add(&page, STYLE_PLAIN, ", was ");
    add_score(&page, before, item);
    page_add(&page, STYLE_PLAIN, ". In all: " SCORE "/" SCORE "%s\n", after->score,
             after->max_score, after->is_complete ? "" : " so far");
    page_flush_to_log(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    if (removes ? call->arg_count != 3 || reason
                : call->arg_count != 4 || !reason || !*g_strstrip(reason)) {
        fail(error, FAILURE_USAGE, "give a SCORE with --reason TEXT, or else --remove");
        return FAILURE_USAGE;
    }
    g_auto(Grading) grading = {0};
    if (!grading_reopen(&grading, call->args[0], error) ||
        !grading_check_writable(&grading, error) || !grading_prepare_reports(&grading, error))
        return FAILURE_USAGE;
    guint item = 0;
    g_autoptr(Scored) before =
        grading_look_up(&grading, call->args[1], call->args[2], &item, error);
    if (!before || !change(call, &grading, before, terms_item(grading.terms, item), error))
        return FAILURE_USAGE;
    g_autoptr(Scored) after = grading_look_up(&grading, call->args[1], call->args[2], &item, error);
    if (!after)
        return FAILURE_USAGE;
    if (!call->json)
        print_change(before, after, item);
    grading_report(&grading, call->json ? PRINT_JSON : PRINT_NOTHING, error);
    return EXIT_PASSED;
}

static const GOptionEntry options[] = {
    {"reason", 0, 0, G_OPTION_ARG_FILENAME, &reason, "Why; the student reads it too", "TEXT"},
    {"remove", 0, 0, G_OPTION_ARG_NONE, &removes, "Go back to the machine's score", NULL},
    REPORT_OPTION_ENTRIES,
    G_OPTION_ENTRY_NULL};

const Command override_command = {"override",
                                  "GRADING STUDENT ID [SCORE]",
                                  "Set a score, with a reason, through every regrading.",
                                  3,
                                  4,
                                  USES_JSON,
                                  options,
                                  run};
