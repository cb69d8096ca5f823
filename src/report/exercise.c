#include "report/exercise.h"

#include "bank/own_plan.h"
#include "report/allowances.h"
#include "report/json.h"
#include "report/lab.h"
#include "report/listing.h"
#include "report/markdown.h"
#include "report/setting.h"

char *expand_for(const Question *question, const char *text)
{
    return question && text ? case_expand(question->cases->pdata[0], text) : g_strdup(text);
}

static void add_source(Page *page, const Case *test, const char *source)
{
    g_autoptr(Styled) defines = highlight(page, test->defines);
    page_add_gap(page);
    page_add_styled(page, "       ", defines);
    page_add_listing(page, source, 1);
    page_add_gap(page);
}

static void add_claims(Page *page, const Exercise *exercise)
{
    page_add_gap(page);
    for (guint i = 0; i < exercise->claims->len; i++) {
        g_autofree char *label = g_strdup_printf("  %u. ", i + 1);
        page_add_markdown(page, label, g_array_index(exercise->claims, Claim, i).text);
    }
}

static void add_choices(Page *page, const Question *question)
{
    for (guint i = 0; i < question->choices->len; i++) {
        g_autoptr(Styled) text =
            styled_new(STYLE_PLAIN, g_array_index(question->choices, Choice, i).text);
        g_autoptr(GPtrArray) lines = styled_wrap(text, room_within(page->width, 5), KEEP_WORDS);
        g_autofree char *label = g_strdup_printf("%c) ", 'a' + i);
        lines_indent(lines, STYLE_BOLD, label, "   ");
        if (i == 0)
            page_add_gap(page);
        page_add_block(page, "  ", lines);
    }
}

void page_add_exercise(Page *page, const Exercise *exercise, const Question *question)
{
    g_autofree char *prompt = expand_for(question, exercise->prompt);
    g_autoptr(Styled) heading = styled_new(STYLE_BOLD, exercise->title);
    styled_add(heading, STYLE_PLAIN, "  ");
    styled_add(heading, STYLE_FAINT, exercise->id);
    page_add_styled(page, "", heading);
    if (exercise->language != exercise->bank->language)
        page_say(page, STYLE_WARNING, "This exercise is in %s only.", exercise->language->name);
    page_add_gap(page);
    page_add_markdown(page, "", prompt);
    page_add_lab_rules(page, exercise);
    if (exercise->kind == KIND_PREDICT) {
        const Case *test = question->cases->pdata[0];
        add_source(page, test, source_text(exercise->source));
        page_add_launches(page, test, exercise->language);
        page_add_inputs(page, test, question->starts, exercise);
    } else if (exercise->kind == KIND_STATEMENTS) {
        add_claims(page, exercise);
    }
    if (question)
        add_choices(page, question);
    else
        page_add_allowances(page, exercise);
}

void page_add_starter(Page *page, const Exercise *exercise)
{
    g_autoptr(GPtrArray) cases = exercise_cases(exercise, &(CaseOptions){.seed = 1}, NULL);
    const Case *test = cases->pdata[0];
    add_source(page, test, source_text(exercise->source));
    g_autoptr(GArray) faults = findings_new();
    if (test->hidden || !own_plan_apply(exercise, exercise->source->text, cases, faults))
        return;
    page_say(page, STYLE_PLAIN, "In the case \"%s\":", test->name);
    page_add_launches(page, test, exercise->language);
}

cJSON *exercise_json(const Exercise *exercise, const Question *question)
{
    cJSON *root = report_json_new();
    g_autofree char *prompt = expand_for(question, exercise->prompt);
    json_add_text(root, "id", exercise->id);
    json_add_text(root, "kind", kind_names[exercise->kind]);
    json_add_text(root, "title", exercise->title);
    cJSON_AddNumberToObject(root, "points", exercise->points);
    json_add_text(root, "language", exercise->language->key);
    json_add_text(root, "prompt", prompt);
    json_add_text(root, "source", source_text(exercise->source));
    json_add_lab_rules(root, exercise);
    json_add_text(root, "ask", exercise->ask);
    if (!question) {
        json_add_allowances(root, exercise);
        return root;
    }
    const Case *test = question->cases->pdata[0];
    json_add_text(root, "defines", exercise->kind == KIND_PREDICT ? test->defines : NULL);
    cJSON *inputs = cJSON_AddObjectToObject(root, "inputs");
    for (guint i = 0; exercise->kind == KIND_PREDICT && i < test->buffers->len; i++) {
        g_autofree char *values = input_values(test, question->starts, i, exercise->show);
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

void page_add_hints(Page *page, const Exercise *exercise, const Question *question, guint first,
                    guint end)
{
    const guint count = g_strv_length(exercise->hints);
    for (guint i = first; i < MIN(end, count); i++) {
        g_autofree char *hint = expand_for(question, exercise->hints[i]);
        page_add_gap(page);
        page_say(page, STYLE_WARNING, "Hint %u of %u", i + 1, count);
        page_add_markdown(page, "  ", hint);
    }
}

cJSON *hints_json(const Exercise *exercise, const Question *question, guint count)
{
    cJSON *root = report_json_new();
    json_add_text(root, "id", exercise->id);
    json_add_integer(root, "count", g_strv_length(exercise->hints));
    cJSON *hints = cJSON_AddArrayToObject(root, "hints");
    for (guint i = 0; i < count && exercise->hints[i]; i++) {
        g_autofree char *hint = expand_for(question, exercise->hints[i]);
        json_add_text(hints, NULL, hint);
    }
    return root;
}
