#include "report/export/exam.h"

#include "report/exercise.h"
#include "report/export/html.h"
#include "report/listing.h"
#include "report/setting.h"

enum { CODE_COLUMNS = 92 }; // what a printed page holds

static char *prose_html(const Question *question, const char *markdown)
{
    g_autofree char *expanded = expand_for(question, markdown ? markdown : "");
    GString *html = g_string_new(NULL);
    append_markdown(html, expanded);
    return g_string_free(html, FALSE);
}

// The lines are numbered as in the terminal, since a prompt may name one.
static void append_prediction(GString *html, const Question *question)
{
    const Case *test = question->cases->pdata[0];
    g_auto(Page) code = page_for(NULL), setting = page_for(NULL);
    code.columns = setting.width = CODE_COLUMNS;
    if (*test->defines)
        page_add_lines(&code, STYLE_PLAIN, "       ", test->defines);
    page_add_listing(&code, source_text(question->exercise->source), 1);
    append_verbatim(html, code.text->str);
    page_add_launches(&setting, test, question->exercise->language);
    page_add_inputs(&setting, test, question->starts, question->exercise);
    append_verbatim(html, setting.text->str);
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

static char *body_html(const Question *question)
{
    g_autofree char *prompt = prose_html(question, question->exercise->prompt);
    GString *html = g_string_new(prompt);
    if (question->exercise->kind == KIND_PREDICT)
        append_prediction(html, question);
    else
        append_claims(html, question->exercise);
    return g_string_free(html, FALSE);
}

static void choice_clear(gpointer data)
{
    const ExamChoice *choice = data;
    g_free(choice->text);
    g_free(choice->feedback);
}

static GArray *choices_of(const Question *question)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(ExamChoice));
    g_array_set_clear_func(choices, choice_clear);
    for (guint i = 0; i < question->choices->len; i++) {
        const Choice *solved = &g_array_index(question->choices, Choice, i);
        const ExamChoice choice = {g_strdup(solved->text), prose_html(question, solved->mistake),
                                   solved->is_right, solved->kind == CHOICE_NONE};
        g_array_append_val(choices, choice);
    }
    return choices;
}

static ExamQuestion *exam_question_new(const Question *solved, const ExamOptions *options)
{
    const Exercise *exercise = solved->exercise;
    const Show show =
        options->ignores_case && typed_case_matters(solved) ? SHOW_DEC : exercise->show;
    const TypedForm form = typed_form(solved);
    ExamQuestion *question = g_new(ExamQuestion, 1);
    *question = (ExamQuestion){.body = body_html(solved),
                               .explanation = prose_html(solved, exercise->explanation),
                               .hints = g_ptr_array_new_with_free_func(g_free),
                               .choices = choices_of(solved),
                               .form = form,
                               .buffer = exercise->ask,
                               .request = typed_request(solved, form, show),
                               .spellings = typed_spellings(solved, show),
                               .numbers = typed_numbers(solved),
                               .is_case_sensitive = show == SHOW_CHAR,
                               .has_tolerance = typed_has_tolerance(solved)};
    for (char **hint = exercise->hints; options->with_hints && *hint; hint++)
        g_ptr_array_add(question->hints, prose_html(solved, *hint));
    return question;
}

static void exam_question_free(gpointer data)
{
    ExamQuestion *question = data;
    g_free(question->body);
    g_free(question->explanation);
    g_free(question->request);
    g_ptr_array_unref(question->hints);
    g_ptr_array_unref(question->spellings);
    g_array_unref(question->choices);
    g_array_unref(question->numbers);
    g_free(question);
}

Exam *exam_new(const GPtrArray *solved, ExamOptions options)
{
    Exam *exam = g_new(Exam, 1);
    *exam = (Exam){options, g_array_new(FALSE, FALSE, sizeof(ExamQuiz))};
    for (guint i = 0; i < solved->len; i++) {
        const SolvedQuiz *from = solved->pdata[i];
        const ExamQuiz quiz = {from->exercise->id, from->exercise->title, from->exercise->points,
                               g_ptr_array_new_with_free_func(exam_question_free)};
        for (guint v = 0; v < from->variants->len; v++)
            g_ptr_array_add(quiz.variants, exam_question_new(from->variants->pdata[v], &options));
        g_array_append_val(exam->quizzes, quiz);
    }
    return exam;
}

void exam_free(Exam *exam)
{
    for (guint i = 0; i < exam->quizzes->len; i++)
        g_ptr_array_unref(g_array_index(exam->quizzes, ExamQuiz, i).variants);
    g_array_unref(exam->quizzes);
    g_free(exam);
}

double exam_points(const Exam *exam)
{
    double points = 0;
    for (guint i = 0; i < exam->quizzes->len; i++)
        points += g_array_index(exam->quizzes, ExamQuiz, i).points;
    return points;
}

char *exam_variant_name(const ExamQuiz *quiz, guint variant)
{
    return quiz->variants->len > 1 ? g_strdup_printf("%s (variant %u)", quiz->title, variant + 1)
                                   : g_strdup(quiz->title);
}

GString *exam_body_with_hints(const ExamQuestion *question)
{
    GString *html = g_string_new(question->body);
    for (guint i = 0; i < question->hints->len; i++)
        g_string_append_printf(html, "<blockquote><strong>Hint %u</strong>\n%s</blockquote>\n",
                               i + 1, (const char *)question->hints->pdata[i]);
    return html;
}

void exam_append_request(GString *html, const char *verb, const char *request)
{
    g_autofree char *sentence = g_strdup_printf("%s %s.", verb, request);
    append_markdown(html, sentence);
}
