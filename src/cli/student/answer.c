#include "cli/student/commands.h"

#include "report/json.h"
#include "report/page.h"

static int confirm_recording(const Invocation *call, const char *id, const char *given)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "id", id);
    json_add_text(root, "recorded", given);
    g_auto(Page) page = page_for(stdout);
    if (call->json)
        report_json_print(root);
    else
        page_add(&page, STYLE_PLAIN,
                 "Recorded %s for %s in answers.json. It is judged when you hand it in.\n", given,
                 id);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = invocation_exercise(call, call->args[0], error);
    if (!exercise)
        return FAILURE_USAGE;
    if (exercise->kind == KIND_CODE)
        return fail(error, FAILURE_USAGE, "%s is a code exercise; use `gpuquiz check %s`",
                    exercise->id, exercise->id);
    const bool published = exercise->bank->is_published;
    g_autofree char *given = g_strjoinv(" ", call->args + 1);
    g_autoptr(Question) question = pose_question(call, exercise, !published, error);
    if (!question || !question_understands(question, given, error))
        return FAILURE_USAGE;
    const bool records = published || call->work->is_initialised || call->work_root;
    if (records && !work_record_answer(call->work, exercise->id, given, error))
        return FAILURE_MACHINE;
    if (published)
        return confirm_recording(call, exercise->id, given);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    g_ptr_array_add(results, question_judge(question, given));
    return print_results(call, results);
}

const Command answer_command = {
    "answer",  "ID VALUE...", "Answer a quiz, with a letter or the values.",
    2,         ANY_NUMBER,    USES_BANK | USES_WORK | USES_JUDGE | USES_JSON,
    .run = run};
