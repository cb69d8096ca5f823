// `show` and `explain`: an exercise before, and after.
#include "cli/student/commands.h"

#include "report/exercise.h"
#include "report/json.h"

static int present(Invocation *call, bool explained, GError **error)
{
    g_autoptr(Exercise) exercise = invocation_exercise(call, call->args[0], error);
    if (!exercise || (explained && !may_reveal(exercise, error)))
        return FAILURE_USAGE;
    const bool is_quiz = exercise->kind != KIND_CODE;
    g_autoptr(Question) question = is_quiz ? pose_question(call, exercise, explained, error) : NULL;
    if (is_quiz && !question)
        return FAILURE_USAGE;
    if (call->json) {
        g_autoptr(cJSON) root = (explained ? explanation_json : exercise_json)(exercise, question);
        report_json_print(root);
        return EXIT_PASSED;
    }
    g_auto(Page) page = page_for(stdout);
    (explained ? page_add_explanation : page_add_exercise)(&page, exercise, question);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

static int show(Invocation *call, GError **error)
{
    return present(call, false, error);
}

static int explain(Invocation *call, GError **error)
{
    return present(call, true, error);
}

const Command show_command = {
    "show", "ID", "Show an exercise.", 1, 1, USES_BANK | USES_WORK | USES_JSON, .run = show};
const Command explain_command = {"explain",
                                 "ID",
                                 "Give an exercise's answer, and say why.",
                                 1,
                                 1,
                                 USES_BANK | USES_WORK | USES_JUDGE | USES_JSON,
                                 .run = explain};
