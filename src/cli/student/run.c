#include "cli/student/commands.h"

#include "judge/code.h"
#include "report/buffers.h"
#include "report/output_pictures.h"
#include "report/terminal.h"

enum { MOST_LINES = 12 };

static char *file, *case_name;
static gboolean with_expected;

// A quiz's run in the shape of a code exercise's, so that one printer serves both.
static Result *run_quiz(Invocation *call, Exercise *exercise, GError **error)
{
    if (case_name || with_expected)
        fail(error, FAILURE_USAGE, "%s is a quiz, and has no cases or expected values",
             exercise->id);
    if (*error || !may_reveal(exercise, error))
        return NULL;
    if (file && exercise->kind == KIND_PREDICT && !exercise_replace_kernel(exercise, file, error))
        return NULL;
    g_autoptr(Question) question = question_new(exercise, call->work->student, error);
    const Judge *judge = question ? invocation_judge(call, error) : NULL;
    if (!judge || !question_run(question, judge, error))
        return NULL;
    Result *result = result_new(exercise);
    result->file = g_strdup(exercise->source ? exercise->source->path : exercise->id);
    result->source = g_strdup(source_text(exercise->source));
    result->device = question->device;
    result->outputs_only = question->outputs_only;
    result_conclude(result, question->outcome);
    CaseResult *run = case_result_new(exercise->title, false);
    g_ptr_array_add(result->cases, run);
    run->ran_on = question->device;
    run->verdict = question->outcome;
    run->printed = g_strdup(question->printed);
    if (exercise->kind == KIND_PREDICT)
        g_array_append_vals(result->findings, question->findings->data, question->findings->len);
    if (question->outcome == VERDICT_PASS)
        case_result_add_values(run, exercise->ask ? exercise->ask : "true claims", question->answer,
                               false);
    return result;
}

static Result *run_code(Invocation *call, const Exercise *exercise, GError **error)
{
    call->judging.keep_outputs = true;
    call->judging.keep_expected = with_expected;
    g_autofree char *path = path_or_starter(call, exercise, file, error);
    const Judge *judge = path ? invocation_judge(call, error) : NULL;
    g_autoptr(AnswerKey) key = judge ? answer_key_new(judge, exercise, error) : NULL;
    if (!key)
        return NULL;
    key->skips_hidden = true;
    key->only = case_name ? find_visible_case(key->cases, case_name, false, error) : NULL;
    return *error ? NULL : judge_submitted(key, path, error);
}

static void add_case(Page *page, const CaseResult *test)
{
    g_autoptr(Styled) heading = styled_new(STYLE_BOLD, test->name);
    styled_add(heading, STYLE_FAINT, "  on ");
    styled_add(heading, STYLE_FAINT, test->ran_on);
    page_add_styled(page, "", heading);
    page_add_buffers(
        page, test,
        (BufferLayout){case_name ? G_MAXINT : MOST_LINES, " (--case shows more)", "expected"});
    page_add_printed(page, test->printed);
}

static int run(Invocation *call, GError **error)
{
    g_autoptr(Exercise) exercise = chosen_exercise(call, error);
    g_autoptr(Result) result = !exercise                     ? NULL
                               : exercise->kind == KIND_CODE ? run_code(call, exercise, error)
                                                             : run_quiz(call, exercise, error);
    if (!result)
        return FAILURE_USAGE;
    // Whether the values are right is for `check` to say.
    const bool ran = result->verdict == VERDICT_PASS || result->verdict == VERDICT_WRONG_OUTPUT ||
                     result->verdict == VERDICT_OVER_BUDGET;
    result_save_pictures(result);
    g_auto(Page) page = page_for(stdout);
    for (guint i = 0; !call->json && i < result->cases->len; i++)
        if (((const CaseResult *)result->cases->pdata[i])->buffers->len > 0)
            add_case(&page, result->cases->pdata[i]);
    if (ran && !call->json)
        page_add_pictures(&page, result);
    page_flush(&page, stdout);
    const int status = call->json || !ran ? print_result(call, result) : EXIT_PASSED;
    return ran ? EXIT_PASSED : status;
}

static const GOptionEntry options[] = {
    {"file", 0, 0, G_OPTION_ARG_FILENAME, &file, "Run this file instead", "KERNEL"},
    {"case", 0, 0, G_OPTION_ARG_FILENAME, &case_name, "Run only this case, and show it whole",
     "NAME"},
    {"expected", 0, 0, G_OPTION_ARG_NONE, &with_expected,
     "Show every buffer, beside what it should hold", NULL},
    G_OPTION_ENTRY_NULL};

const Command run_command = {
    "run",   "ID", "Print what a kernel computes.",
    1,       1,    USES_BANK | USES_WORK | USES_JUDGE | USES_SEED | USES_JSON,
    options, run};
