#include "cli/student/commands.h"

#include "judge/code.h"
#include "report/terminal.h"

enum { MOST_LINES = 12 };

static char *file;

// A quiz's run in the shape of a code exercise's, so that one printer serves both.
static Result *run_quiz(Invocation *call, Exercise *exercise, GError **error)
{
    if (!may_reveal(exercise, error))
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
    g_autofree char *path = path_or_starter(call, exercise, file, error);
    const Judge *judge = path ? invocation_judge(call, error) : NULL;
    g_autoptr(AnswerKey) key = judge ? answer_key_new(judge, exercise, error) : NULL;
    return key ? judge_file(key, path, error) : NULL;
}

static void add_buffer(Page *page, const NamedValues *buffer)
{
    g_autofree char *all = g_strdup_printf("%s = %s", buffer->name, buffer->values);
    g_autoptr(Styled) text = styled_new(buffer->is_input ? STYLE_FAINT : STYLE_PLAIN, all);
    g_autoptr(GPtrArray) lines = styled_wrap(text, room_within(page->width, 4), KEEP_WORDS);
    if (lines->len > MOST_LINES) {
        g_ptr_array_set_size(lines, MOST_LINES - 1);
        g_ptr_array_add(lines, styled_new(STYLE_FAINT, "... (--json has more)"));
    }
    lines_indent(lines, STYLE_PLAIN, "  ", "    ");
    page_add_block(page, "", lines);
}

static void add_case(Page *page, const CaseResult *test)
{
    g_autoptr(Styled) heading = styled_new(STYLE_BOLD, test->name);
    styled_add(heading, STYLE_FAINT, "  on ");
    styled_add(heading, STYLE_FAINT, test->ran_on);
    page_add_styled(page, "", heading);
    for (guint i = 0; i < test->buffers->len; i++)
        add_buffer(page, test->buffers->pdata[i]);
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
    g_auto(Page) page = page_for(stdout);
    for (guint i = 0; !call->json && i < result->cases->len; i++)
        if (((const CaseResult *)result->cases->pdata[i])->buffers->len > 0)
            add_case(&page, result->cases->pdata[i]);
    page_flush(&page, stdout);
    const int status = call->json || !ran ? print_result(call, result) : EXIT_PASSED;
    return ran ? EXIT_PASSED : status;
}

static const GOptionEntry options[] = {
    {"file", 0, 0, G_OPTION_ARG_FILENAME, &file, "Run this file instead", "KERNEL"},
    G_OPTION_ENTRY_NULL};

const Command run_command = {
    "run",   "ID", "Print what a kernel computes.",
    1,       1,    USES_BANK | USES_WORK | USES_JUDGE | USES_SEED | USES_JSON,
    options, run};
