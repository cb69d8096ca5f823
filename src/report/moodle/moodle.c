#include "report/moodle/moodle.h"

#include "report/exercise.h"
#include "report/moodle/html.h"
#include "report/moodle/typed_answer.h"
#include "report/setting.h"

// <tag attributes><text>TEXT</text>, which the caller closes.
static void open_text(GString *xml, const char *tag, const char *attributes, const char *text)
{
    g_string_append_printf(xml, "    <%s%s><text>", tag, attributes);
    append_cdata(xml, text);
    g_string_append(xml, "</text>");
}

static void add_text(GString *xml, const char *tag, const char *attributes, const char *text)
{
    open_text(xml, tag, attributes, text);
    g_string_append_printf(xml, "</%s>\n", tag);
}

#define AS_HTML " format=\"html\""
#define RIGHT " fraction=\"100\""

static void add_prose(GString *xml, const char *tag, const Question *question, const char *markdown)
{
    g_autofree char *expanded = expand_for(question, markdown ? markdown : "");
    g_autoptr(GString) html = g_string_new(NULL);
    append_markdown(html, expanded);
    add_text(xml, tag, AS_HTML, html->str);
}

static void append_prediction(GString *html, const Question *question)
{
    const Case *test = question->cases->pdata[0];
    g_autofree char *source = g_strconcat(test->defines, question->exercise->source, NULL);
    append_verbatim(html, source);
    g_auto(Page) page = page_for(NULL);
    page_add_launches(&page, test);
    page_add_inputs(&page, test, question->starts, question->exercise->show);
    append_verbatim(html, page.text->str);
}

static void append_claims(GString *html, const Exercise *exercise)
{
    g_string_append(html, "<ol>\n");
    for (guint i = 0; i < exercise->claims->len; i++) {
        g_string_append(html, "<li>");
        append_markdown(html, g_array_index(exercise->claims, Claim, i).text);
        g_string_append(html, "</li>\n");
    }
    g_string_append(html, "</ol>\n");
}

static GString *question_html(const Question *question)
{
    GString *html = g_string_new(NULL);
    g_autofree char *prompt = expand_for(question, question->exercise->prompt);
    append_markdown(html, prompt);
    if (question->exercise->kind == KIND_PREDICT)
        append_prediction(html, question);
    else
        append_claims(html, question->exercise);
    return html;
}

static void open_question(GString *xml, const char *type, const char *name, const GString *html,
                          const Question *question)
{
    char points[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(points, sizeof points, "%.15g", question->exercise->points);
    g_string_append_printf(xml, "  <question type=\"%s\">\n", type);
    add_text(xml, "name", "", name);
    add_text(xml, "questiontext", AS_HTML, html->str);
    add_prose(xml, "generalfeedback", question, question->exercise->explanation);
    g_string_append_printf(xml, "    <defaultgrade>%s</defaultgrade>\n", points);
}

// Not shuffled, since explanations name choices by their letters.
static void add_choices(GString *xml, const Question *question)
{
    g_string_append(xml, "    <single>true</single>\n    <shuffleanswers>0</shuffleanswers>\n"
                         "    <answernumbering>abc</answernumbering>\n");
    for (guint i = 0; i < question->choices->len; i++) {
        const Choice *choice = &g_array_index(question->choices, Choice, i);
        g_autoptr(GString) html = g_string_new("<span class=\"nolink\">");
        append_escaped(html, choice->text);
        g_string_append(html, "</span>");
        open_text(xml, "answer", choice->is_right ? RIGHT AS_HTML : " fraction=\"0\"" AS_HTML,
                  html->str);
        g_string_append_c(xml, '\n');
        add_prose(xml, "feedback", question, choice->mistake);
        g_string_append(xml, "    </answer>\n");
    }
}

static void add_spellings(GString *xml, const Question *question)
{
    g_string_append_printf(xml, "    <usecase>%d</usecase>\n",
                           question->exercise->show == SHOW_CHAR);
    g_autoptr(GPtrArray) spellings = typed_spellings(question);
    for (guint i = 0; i < spellings->len; i++) {
        g_autoptr(GString) pattern = g_string_new(spellings->pdata[i]);
        g_string_replace(pattern, "*", "\\*", 0); // Moodle's wildcard
        add_text(xml, "answer", RIGHT, pattern->str);
    }
}

static void add_number(GString *xml, const Question *question)
{
    g_autoptr(GArray) numbers = typed_numbers(question);
    const TypedNumber *number = &g_array_index(numbers, TypedNumber, 0);
    open_text(xml, "answer", RIGHT, number->value);
    g_string_append_printf(xml, "<tolerance>%s</tolerance></answer>\n", number->tolerance);
}

static void append_boxes(GString *html, const Question *question)
{
    g_string_replace(html, "{", "&#123;", 0); // only the boxes' braces may mean anything
    g_autoptr(GArray) numbers = typed_numbers(question);
    g_string_append(html, "<p>");
    for (guint i = 0; i < numbers->len; i++) {
        const TypedNumber *number = &g_array_index(numbers, TypedNumber, i);
        if (*number->tolerance)
            g_string_append_printf(html, "{1:NUMERICAL:=%s:%s} ", number->value, number->tolerance);
        else
            g_string_append_printf(html, "{1:SHORTANSWER:=%s} ", number->value);
    }
    g_string_append(html, "</p>\n");
}

static void open_typed_question(GString *xml, const char *name, GString *html,
                                const Question *question)
{
    static const char *const types[] = {[TYPED_AS_TEXT] = "shortanswer",
                                        [TYPED_AS_NUMBER] = "numerical",
                                        [TYPED_IN_BOXES] = "cloze"};
    const TypedForm form = typed_form(question);
    g_autofree char *instruction = typed_instruction(question, form);
    append_markdown(html, instruction);
    if (form == TYPED_IN_BOXES)
        append_boxes(html, question);
    open_question(xml, types[form], name, html, question);
    if (form == TYPED_AS_TEXT)
        add_spellings(xml, question);
    else if (form == TYPED_AS_NUMBER)
        add_number(xml, question);
}

static void add_question(GString *xml, const char *name, const Question *question)
{
    g_autoptr(GString) html = question_html(question);
    if (question->choices->len > 0) {
        open_question(xml, "multichoice", name, html, question);
        add_choices(xml, question);
    } else {
        open_typed_question(xml, name, html, question);
    }
    for (char **hint = question->exercise->hints; *hint; hint++)
        add_prose(xml, "hint", question, *hint);
    g_string_append(xml, "  </question>\n");
}

static void add_quiz(GString *xml, const SolvedQuiz *quiz)
{
    g_autofree char *category = g_strconcat("$course$/top/gpuquiz/", quiz->exercise->id, NULL);
    g_string_append(xml, "  <question type=\"category\">\n");
    add_text(xml, "category", "", category);
    g_string_append(xml, "  </question>\n");
    for (guint i = 0; i < quiz->variants->len; i++) {
        g_autoptr(GString) name = g_string_new(quiz->exercise->title);
        if (quiz->variants->len > 1)
            g_string_append_printf(name, " (variant %u)", i + 1);
        add_question(xml, name->str, quiz->variants->pdata[i]);
    }
}

char *moodle_xml(const GPtrArray *quizzes)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n");
    for (guint i = 0; i < quizzes->len; i++)
        add_quiz(xml, quizzes->pdata[i]);
    return g_string_free(g_string_append(xml, "</quiz>\n"), FALSE);
}
