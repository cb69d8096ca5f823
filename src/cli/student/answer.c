#include "cli/student/ask.h"

#include "report/command_json.h"

static int confirm_recording(const Invocation *call, const char *id, const char *given)
{
    if (call->json) {
        print_answer_json(id, given);
        return EXIT_PASSED;
    }
    g_auto(Page) page = page_for(stdout);
    page_add_receipt(&page, id, given);
    page_flush(&page, stdout);
    return EXIT_PASSED;
}

static int judge_answer(const Invocation *call, const Question *question, const char *given,
                        GError **error)
{
    g_autoptr(Result) result = question_judge(question, given);
    if (result->verdict == VERDICT_PASS && !call->json)
        result_note(result, "`gpuquiz explain %s` shows why.", result->id);
    if (keep_answer(call, result->id, given, error))
        work_record_result(call->work, result, error);
    return print_result(call, result);
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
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
    if (!published)
        return judge_answer(call, question, given, error);
    return keep_answer(call, exercise->id, given, error)
               ? confirm_recording(call, exercise->id, given)
               : FAILURE_MACHINE;
}

const Command answer_command = {
    "answer",  "ID VALUE...", "Answer a quiz, with a letter or the values.",
    2,         ANY_NUMBER,    USES_BANK | USES_WORK | USES_JUDGE | USES_JSON,
    .run = run};
