// `list` and `progress`: the course by exercise, and by topic.
#include "cli/student/commands.h"

#include "report/json.h"
#include "report/standing.h"

static int list(Invocation *call, GError **error)
{
    g_autoptr(Course) course = open_course(call, error);
    g_autoptr(GPtrArray) ids =
        course ? bank_select(call->bank, (const char *const *)call->args, error) : NULL;
    if (!ids)
        return FAILURE_USAGE;
    g_autoptr(GPtrArray) entries = course_entries(course, ids);
    if (call->json) {
        g_autoptr(cJSON) root = entries_json(entries);
        report_json_print(root);
        return EXIT_PASSED;
    }
    g_auto(Page) page = page_for(stdout);
    page_add_entries(&page, entries, call->work->is_initialised);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

static int progress(Invocation *call, GError **error)
{
    g_autoptr(Course) course = open_course(call, error);
    if (!course)
        return FAILURE_USAGE;
    if (call->json) {
        g_autoptr(cJSON) root = progress_json(course);
        report_json_print(root);
        return EXIT_PASSED;
    }
    g_auto(Page) page = page_for(stdout);
    page_add_progress(&page, course);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

const Command list_command = {"list",
                              "[TOPIC...]",
                              "List the exercises, in the order of the course.",
                              .most_args = ANY_NUMBER,
                              .shared = USES_BANK | USES_WORK | USES_JSON,
                              .run = list};
const Command progress_command = {"progress", "", "Show how far you are in each topic.",
                                  .shared = USES_BANK | USES_WORK | USES_JSON, .run = progress};
