#include "report/exercise.h"

#include "report/json.h"
#include "report/terminal.h"

enum { SHOWN_CELLS = 256 };

static char *expanded(const Question *question, const char *text)
{
    return question && text ? case_expand(question->cases->pdata[0], text) : g_strdup(text);
}

static char *input_values(const Question *question, guint index)
{
    const BufferSpec *buffer = case_buffer(question->cases->pdata[0], index);
    const Type type = buffer->shape.type;
    const Show show = question->exercise->show;
    if (buffer->shape.poisoned)
        return NULL;
    return values_format(question->starts->pdata[index], type,
                         show == SHOW_CHAR && type.bytes > 1 ? SHOW_DEC : show, SHOWN_CELLS);
}

static void add_setting(Page *page, const Question *question)
{
    const Case *test = question->cases->pdata[0];
    page_add_lines(page, STYLE_CODE, "    ", test->defines);
    page_add_lines(page, STYLE_CODE, "    ", question->exercise->source);
    page_add(page, STYLE_PLAIN, "\n");
    for (guint i = 0; i < test->buffers->len; i++) {
        g_autofree char *values = input_values(question, i);
        if (values)
            page_add(page, STYLE_PLAIN, "  %s = %s\n", case_buffer(test, i)->shape.name, values);
    }
}

void page_add_exercise(Page *page, const Exercise *exercise, const Question *question)
{
    g_autofree char *prompt = expanded(question, exercise->prompt);
    page_add(page, STYLE_BOLD, "%s", exercise->title);
    page_add(page, STYLE_FAINT, "  %s\n\n", exercise->id);
    page_add_wrapped(page, STYLE_PLAIN, "", prompt);
    page_add(page, STYLE_PLAIN, "\n");
    if (exercise->kind == KIND_CODE)
        page_add_lines(page, STYLE_CODE, "    ", exercise->source);
    if (exercise->kind == KIND_PREDICT)
        add_setting(page, question);
    for (guint i = 0; i < exercise->claims->len; i++)
        page_add(page, STYLE_PLAIN, "  %u. %s\n", i + 1,
                 g_array_index(exercise->claims, Claim, i).text);
    for (guint i = 0; question && i < question->choices->len; i++)
        page_add(page, STYLE_PLAIN, "%s  %c) %s\n", i ? "" : "\n", 'a' + i,
                 g_array_index(question->choices, Choice, i).text);
}

cJSON *exercise_json(const Exercise *exercise, const Question *question)
{
    cJSON *root = report_json_new();
    g_autofree char *prompt = expanded(question, exercise->prompt);
    json_add_text(root, "id", exercise->id);
    json_add_text(root, "kind", kind_names[exercise->kind]);
    json_add_text(root, "title", exercise->title);
    cJSON_AddNumberToObject(root, "points", exercise->points);
    json_add_text(root, "prompt", prompt);
    json_add_text(root, "source", exercise->source);
    json_add_text(root, "ask", exercise->ask);
    if (!question)
        return root;
    const Case *test = question->cases->pdata[0];
    cJSON *inputs = cJSON_AddObjectToObject(root, "inputs");
    for (guint i = 0; exercise->kind == KIND_PREDICT && i < test->buffers->len; i++) {
        g_autofree char *values = input_values(question, i);
        json_add_text(inputs, case_buffer(test, i)->shape.name, values);
    }
    cJSON *claims = cJSON_AddArrayToObject(root, "claims");
    for (guint i = 0; i < exercise->claims->len; i++)
        json_add_text(claims, NULL, g_array_index(exercise->claims, Claim, i).text);
    cJSON *choices = cJSON_AddArrayToObject(root, "choices");
    for (guint i = 0; i < question->choices->len; i++)
        json_add_text(choices, NULL, g_array_index(question->choices, Choice, i).text);
    return root;
}

void page_add_explanation(Page *page, const Exercise *exercise, const Question *question)
{
    page_add(page, STYLE_BOLD, "%s\n\n", exercise->title);
    if (question)
        page_add(page, STYLE_PLAIN, "The answer, from running it on %s: %s\n\n", question->device,
                 question->answer);
    g_autofree char *explanation = expanded(question, exercise->explanation);
    page_add_wrapped(page, STYLE_PLAIN, "", explanation ? explanation : "It has no explanation.");
}

cJSON *explanation_json(const Exercise *exercise, const Question *question)
{
    cJSON *root = exercise_json(exercise, question);
    g_autofree char *explanation = expanded(question, exercise->explanation);
    json_add_text(root, "explanation", explanation);
    if (question) {
        const char letter[] = {question_right_letter(question), '\0'};
        json_add_text(root, "device", question->device);
        json_add_text(root, "answer", question->answer);
        json_add_text(root, "choice", *letter ? letter : NULL);
    }
    return root;
}
