#include "report/export/writers.h"

#include "base/text.h"
#include "report/export/html.h"

#include <string.h>

#define AS_HTML " format=\"html\""
#define RIGHT " fraction=\"100\""

// <tag attributes><text>TEXT</text> as Moodle's own export writes it. The caller closes the tag.
static void open_text(GString *xml, const char *tag, const char *attributes, const char *text)
{
    g_autofree char *spelt = text_for_xml(text);
    g_autoptr(GString) fit = g_string_new(spelt);
    const bool is_plain = !strpbrk(fit->str, "<>&");
    g_string_replace(fit, "]]>", "]]]]><![CDATA[>", 0);
    g_string_append_printf(xml, "    <%s%s>", tag, attributes);
    g_string_append_printf(xml, is_plain ? "<text>%s</text>" : "<text><![CDATA[%s]]></text>",
                           fit->str);
}

static void add_text(GString *xml, const char *tag, const char *attributes, const char *text)
{
    open_text(xml, tag, attributes, text);
    g_string_append_printf(xml, "</%s>\n", tag);
}

// Moodle's filters turn what is outside "nolink" into smileys and links.
static void add_html(GString *xml, const char *tag, const char *html)
{
    g_autoptr(GString) shielded = g_string_new(html);
    g_string_replace(shielded, "<code", "<span class=\"nolink\"><code", 0);
    g_string_replace(shielded, "</code>", "</code></span>", 0);
    add_text(xml, tag, AS_HTML, shielded->str);
}

// Not shuffled, since explanations name choices by their letters.
static void add_choices(GString *xml, const ExamQuestion *question)
{
    g_string_append(xml, "    <single>true</single>\n    <shuffleanswers>0</shuffleanswers>\n"
                         "    <answernumbering>abc</answernumbering>\n");
    for (guint i = 0; i < question->choices->len; i++) {
        const ExamChoice *choice = &g_array_index(question->choices, ExamChoice, i);
        g_autoptr(GString) html = g_string_new("<span class=\"nolink\">");
        append_escaped(html, choice->text);
        g_string_append(html, "</span>");
        open_text(xml, "answer", choice->is_right ? RIGHT AS_HTML : " fraction=\"0\"" AS_HTML,
                  html->str);
        g_string_append_c(xml, '\n');
        add_html(xml, "feedback", choice->feedback);
        g_string_append(xml, "    </answer>\n");
    }
}

static void add_spellings(GString *xml, const ExamQuestion *question)
{
    g_string_append_printf(xml, "    <usecase>%d</usecase>\n", question->is_case_sensitive);
    for (guint i = 0; i < question->spellings->len; i++) {
        g_autoptr(GString) pattern = g_string_new(question->spellings->pdata[i]);
        g_string_replace(pattern, "*", "\\*", 0); // Moodle's wildcard
        add_text(xml, "answer", RIGHT, pattern->str);
    }
}

static void add_number(GString *xml, const TypedNumber *number)
{
    open_text(xml, "answer", RIGHT, number->value);
    g_string_append_printf(xml, "<tolerance>%s</tolerance></answer>\n", number->tolerance);
}

static void append_boxes(GString *html, const GArray *numbers)
{
    g_string_replace(html, "{", "&#123;", 0); // only the boxes' braces may mean anything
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

static void add_question(GString *xml, const ExamQuiz *quiz, guint variant)
{
    static const char *const types[] = {[TYPED_AS_TEXT] = "shortanswer",
                                        [TYPED_AS_NUMBER] = "numerical",
                                        [TYPED_IN_BOXES] = "cloze"};
    const ExamQuestion *question = quiz->variants->pdata[variant];
    const bool is_typed = question->choices->len == 0;
    g_autofree char *name = exam_variant_name(quiz, variant);
    g_autoptr(GString) html = g_string_new(question->body);
    if (is_typed)
        exam_append_request(html, "Type", question->request);
    if (is_typed && question->form == TYPED_IN_BOXES)
        append_boxes(html, question->numbers);
    g_string_append_printf(xml, "  <question type=\"%s\">\n",
                           is_typed ? types[question->form] : "multichoice");
    add_text(xml, "name", "", name);
    add_html(xml, "questiontext", html->str);
    add_html(xml, "generalfeedback", question->explanation);
    g_string_append_printf(xml, "    <defaultgrade>%.15g</defaultgrade>\n", quiz->points);
    if (!is_typed)
        add_choices(xml, question);
    else if (question->form == TYPED_AS_TEXT)
        add_spellings(xml, question);
    else if (question->form == TYPED_AS_NUMBER)
        add_number(xml, &g_array_index(question->numbers, TypedNumber, 0));
    for (guint i = 0; i < question->hints->len; i++)
        add_html(xml, "hint", question->hints->pdata[i]);
    g_string_append(xml, "  </question>\n");
}

GBytes *moodle_xml(const Exam *exam)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n");
    for (guint i = 0; i < exam->quizzes->len; i++) {
        const ExamQuiz *quiz = &g_array_index(exam->quizzes, ExamQuiz, i);
        g_autofree char *category = g_strconcat("$course$/top/gpuquiz/", quiz->id, NULL);
        g_string_append(xml, "  <question type=\"category\">\n");
        add_text(xml, "category", "", category);
        g_string_append(xml, "  </question>\n");
        for (guint variant = 0; variant < quiz->variants->len; variant++)
            add_question(xml, quiz, variant);
    }
    return g_string_free_to_bytes(g_string_append(xml, "</quiz>\n"));
}
