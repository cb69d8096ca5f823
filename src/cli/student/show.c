// `show` and `explain`: an exercise before, and after.
#include "cli/student/commands.h"

#include "report/exercise.h"
#include "report/json.h"

static void add_task(Page *page, const Work *work, const Exercise *exercise,
                     const Question *question)
{
    page_add_exercise(page, exercise, question);
    if (!question)
        page_add_starter(page, exercise);
    page_add_gap(page);
    g_autofree char *path = work_kernel_path(work, exercise);
    if (question)
        page_say(page, STYLE_FAINT, "To answer: gpuquiz answer %s %s", exercise->id,
                 question->choices->len           ? "LETTER"
                 : exercise->kind == KIND_PREDICT ? "VALUE..."
                                                  : "NUMBER...");
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        page_say(page, STYLE_FAINT, "Edit %s, then: gpuquiz check %s", path, exercise->id);
    else
        page_say(page, STYLE_FAINT, "To work on it: gpuquiz watch %s", exercise->id);
}

static void add_solution(Page *page, const Exercise *exercise, const Question *question)
{
    page_say(page, STYLE_BOLD, "%s", exercise->title);
    page_add_explanation(page, exercise, question);
    if (!question)
        page_add_reference(page, exercise);
}

static int present(Invocation *call, bool explained, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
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
    if (explained)
        add_solution(&page, exercise, question);
    else
        add_task(&page, call->work, exercise, question);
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
    "show",     "[ID]", "Show an exercise; with no ID, the one that is next.",
    0,          1,      USES_BANK | USES_WORK | USES_JSON,
    .run = show};
const Command explain_command = {"explain",
                                 "ID",
                                 "Give an exercise's answer, and say why.",
                                 1,
                                 1,
                                 USES_BANK | USES_WORK | USES_JUDGE | USES_JSON,
                                 .run = explain};
