#include "cli/student/commands.h"

#include "report/exercise.h"
#include "report/json.h"

// One more than before, unless the second argument says how many. 0 on failure.
static guint wanted_count(const Invocation *call, const char *id, GError **error)
{
    guint64 count = 0;
    if (call->arg_count == 2) {
        if (!g_ascii_string_to_unsigned(call->args[1], 10, 1, G_MAXINT, &count, NULL))
            fail(error, FAILURE_USAGE, "the number of hints must be 1 or more");
        return (guint)count;
    }
    g_autoptr(Progress) progress = progress_read(call->work, error);
    return progress ? progress_of(progress, id).hints + 1 : 0;
}

static void print_hints(const Invocation *call, const Exercise *exercise, const Question *question,
                        guint count)
{
    g_auto(Page) page = page_for(stdout);
    page_add_hints(&page, exercise, question, 0, count);
    page_add_gap(&page);
    if (count == 0)
        page_say(&page, STYLE_PLAIN, "%s has no hints.", exercise->id);
    else if (!exercise->hints[count])
        page_say(&page, STYLE_FAINT, "That is the last hint.");
    else if (call->work->is_initialised)
        page_say(&page, STYLE_FAINT, "Ask again for the next.");
    else
        page_say(&page, STYLE_FAINT, "For the next: gpuquiz hint %s %u", exercise->id, count + 1);
    page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
    const guint wanted = exercise ? wanted_count(call, exercise->id, error) : 0;
    if (wanted == 0)
        return FAILURE_USAGE;
    const guint count = MIN(wanted, g_strv_length(exercise->hints));
    g_autoptr(Question) question =
        exercise->kind == KIND_CODE ? NULL : question_new(exercise, call->work->student, error);
    if (*error)
        return FAILURE_USAGE;
    if (call->json) {
        g_autoptr(cJSON) root = hints_json(exercise, question, count);
        report_json_print(root);
    } else {
        print_hints(call, exercise, question, count);
    }
    return work_record_hints(call->work, exercise->id, count, error) ? EXIT_PASSED
                                                                     : FAILURE_MACHINE;
}

const Command hint_command = {"hint",    "[ID [N]]", "Give one more hint, or the first N.",
                              0,         2,          USES_BANK | USES_WORK | USES_JSON,
                              .run = run};
