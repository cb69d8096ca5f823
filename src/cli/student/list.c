// `list` and `progress`: the course by exercise, and by topic.
#include "cli/student/commands.h"

#include "report/json.h"
#include "report/standing.h"
#include "study/search.h"

static gboolean lists_all;

static int list(Invocation *call, GError **error)
{
    g_autoptr(Course) course = open_course(call, error);
    g_autoptr(GPtrArray) ids =
        course ? search_exercises(call->bank, (const char *const *)call->args, error) : NULL;
    if (!ids)
        return FAILURE_USAGE;
    g_autoptr(GPtrArray) entries = course_entries(course, ids);
    const bool lists_track = course->track && call->arg_count == 0 && !lists_all;
    if (lists_track)
        g_ptr_array_set_size(entries, (gint)course->track->ids->len);
    if (call->json) {
        g_autoptr(cJSON) root = entries_json(entries);
        report_json_print(root);
        return EXIT_PASSED;
    }
    g_auto(Page) page = page_for(stdout);
    page_add_entries(&page, entries, call->work->is_initialised);
    if (lists_track && entries->len < course->count)
        page_say(&page, STYLE_FAINT, "This is the track `%s`. `gpuquiz list --all` adds %u more.",
                 course->track->name, course->count - entries->len);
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

static const GOptionEntry list_options[] = {
    {"all", 0, 0, G_OPTION_ARG_NONE, &lists_all, "Also list what is not in your track", NULL},
    G_OPTION_ENTRY_NULL};

const Command list_command = {"list",
                              "[TOPIC...]",
                              "List the exercises in order, or those about some words.",
                              .most_args = ANY_NUMBER,
                              .shared = USES_BANK | USES_WORK | USES_JSON,
                              .options = list_options,
                              .run = list};
const Command progress_command = {"progress", "", "Show how far you are in each topic.",
                                  .shared = USES_BANK | USES_WORK | USES_JSON, .run = progress};
