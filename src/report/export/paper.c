// Printable exams, and the key to them. Each exam is a "version": it takes the next variant of
// every quiz, and shuffles the choices. Only when that repeats an earlier version are the variants
// picked at random, and then the order of the questions too.
#include "report/export/writers.h"

#include "base/text.h"
#include "report/export/html.h"

#include <string.h>

enum { TRIES_IN_ORDER = 50, TRIES = 500, LETTERS_IN_A_BOX_LINE = 48, SHORT_CHOICE = 14 };

static const char style[] =
    "@page{margin:18mm 16mm;@top-center{content:''}}" // in place of the browser's own heading
    "@counter-style letters{system:extends lower-alpha;suffix:') '}"
    "body{font:11pt/1.35 serif;color:#000;background:#fff;max-width:180mm;margin:0 auto}"
    "h1{font-size:16pt;margin:0}h2{font-size:11pt;margin:0 0 1mm;break-after:avoid}"
    "h1 small,h2 small{font-weight:normal}h1 small{float:right}"
    "p{margin:1.5mm 0}code{font:9pt/1.25 monospace;overflow-wrap:break-word}"
    "pre{font-size:9pt;white-space:pre-wrap;margin:2mm 0;break-inside:avoid}"
    "table{border-collapse:collapse;margin:2mm 0}th,td{border:1px solid #000;padding:.7mm 2mm}"
    "tr{break-inside:avoid}blockquote{margin:2mm 0;padding-left:3mm;border-left:2px solid #777}"
    "article+article{break-before:right}"
    "section{break-inside:avoid;border-top:1px solid #000;margin-top:5mm;padding-top:2mm}"
    ".who{display:flex;gap:2mm;margin:9mm 0 3mm}.who span{flex:1;border-bottom:1px solid #000}"
    ".choices{list-style:letters;margin:2mm 0;padding-left:9mm}.choices li{margin:1mm 0}"
    ".short{display:flex;flex-wrap:wrap;column-gap:16mm}"
    ".box{border:1px solid #000;break-inside:avoid;break-before:avoid}"
    ".key{columns:2;column-gap:8mm}.key div{break-inside:avoid;padding-top:4mm}"
    ".key table{width:100%;font-size:9pt;margin:0}.key th{text-align:left}"
    "@media screen{body{padding:8mm}article+article{margin-top:25mm}}";

typedef struct {
    GString *exams, *key;
    GRand *random;
} Draft;

static guint *in_order(guint count)
{
    guint *order = g_new(guint, count);
    for (guint i = 0; i < count; i++)
        order[i] = i;
    return order;
}

// `choices` may be NULL; otherwise those that must stay in place do.
static void shuffle(guint *order, guint count, GRand *random, const ExamChoice *choices)
{
    for (guint i = count; i-- > 0;) {
        if (choices && choices[i].stays_in_place)
            continue;
        guint other;
        do
            other = g_rand_int(random) % (i + 1);
        while (choices && choices[other].stays_in_place);
        const guint moved = order[i];
        order[i] = order[other];
        order[other] = moved;
    }
}

static void append_code(GString *html, const char *text)
{
    g_string_append(html, "<code>");
    append_escaped(html, text);
    g_string_append(html, "</code>");
}

static void add_choices(const Draft *draft, const GArray *all)
{
    const ExamChoice *choices = &g_array_index(all, ExamChoice, 0);
    g_autofree guint *order = in_order(all->len);
    shuffle(order, all->len, draft->random, choices);
    bool are_short = true;
    for (guint i = 0; i < all->len; i++)
        are_short &= strlen(choices[i].text) <= SHORT_CHOICE;
    g_string_append_printf(draft->exams, "<ol class=\"choices%s\">\n", are_short ? " short" : "");
    for (guint i = 0; i < all->len; i++) {
        const ExamChoice *choice = &choices[order[i]];
        g_string_append(draft->exams, "<li>");
        append_code(draft->exams, choice->text);
        g_string_append(draft->exams, "</li>\n");
        if (choice->is_right)
            g_string_append_printf(draft->key, "<b>%c</b>", 'a' + i);
    }
    g_string_append(draft->exams, "</ol>\n");
}

// One for each value, or one for all when they are equal.
static void append_tolerances(GString *html, const GArray *all)
{
    const TypedNumber *numbers = &g_array_index(all, TypedNumber, 0);
    bool differ = false;
    for (guint i = 1; i < all->len; i++)
        differ |= !g_str_equal(numbers[i].tolerance, numbers[0].tolerance);
    for (guint i = 0; i < (differ ? all->len : 1); i++)
        g_string_append_printf(html, "%s%.3g", i ? ", " : " ± ",
                               g_ascii_strtod(numbers[i].tolerance, NULL));
}

static void add_box(const Draft *draft, const ExamQuestion *question)
{
    const char *answer = question->spellings->pdata[0];
    exam_append_request(draft->exams, "Write", question->request);
    g_string_append_printf(draft->exams, "<div class=\"box\" style=\"height:%zumm\"></div>\n",
                           12 + 8 * MIN(strlen(answer) / LETTERS_IN_A_BOX_LINE, 20));
    append_code(draft->key, answer);
    if (question->has_tolerance)
        append_tolerances(draft->key, question->numbers);
}

static void add_question(const Draft *draft, guint number, const ExamQuiz *quiz, guint variant)
{
    const ExamQuestion *question = quiz->variants->pdata[variant % quiz->variants->len];
    g_autoptr(GString) body = exam_body_with_hints(question);
    // No title: it names the topic, and may name the trap.
    g_string_append_printf(draft->exams,
                           "<section><h2>Question %u <small>(%g point%s)</small></h2>\n%s", number,
                           quiz->points, quiz->points == 1 ? "" : "s", body->str);
    g_string_append_printf(draft->key, "<tr><td>%u</td><td>", number);
    if (question->choices->len > 0)
        add_choices(draft, question->choices);
    else
        add_box(draft, question);
    g_string_append(draft->exams, "</section>\n");
    g_string_append_printf(draft->key, "</td><td>%g</td><td>", quiz->points);
    append_escaped(draft->key, quiz->id);
    g_string_append(draft->key, "</td></tr>\n");
}

// Fills the draft with a version that `seen` lacks. False when none was found.
static bool draw_version(Draft *draft, const Exam *exam, guint version, GHashTable *seen)
{
    const guint count = exam->quizzes->len;
    for (guint attempt = 0; attempt < TRIES; attempt++) {
        g_string_truncate(draft->exams, 0);
        g_string_truncate(draft->key, 0);
        g_autofree guint *order = in_order(count);
        if (attempt >= TRIES_IN_ORDER)
            shuffle(order, count, draft->random, NULL);
        for (guint i = 0; i < count; i++)
            add_question(draft, i + 1, &g_array_index(exam->quizzes, ExamQuiz, order[i]),
                         attempt == 0 ? version : g_rand_int(draft->random));
        if (g_hash_table_add(
                seen, g_compute_checksum_for_string(G_CHECKSUM_SHA256, draft->exams->str, -1)))
            return true;
    }
    return false;
}

static GString *open_document(const char *title, const char *suffix)
{
    GString *html = g_string_new(NULL);
    g_string_printf(html,
                    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                    "<title>%s%s</title>\n<style>%s</style></head><body>\n",
                    title, suffix, style);
    return html;
}

// Every page names its version, in case the sheets come apart.
static void append_version(GString *html, const char *title, guint number, double points,
                           const char *questions)
{
    g_string_append_printf(
        html,
        "<article style=\"page:version%u\"><style>@page version%u{@bottom-center{content:"
        "\"Version %u\";font:9pt serif}}</style>\n<h1>%s <small>Version %u</small></h1>\n"
        "<div class=\"who\">Name <span></span> Student id <span></span></div>\n"
        "<p>%g point%s in all. Where there are choices, circle the letter of one.</p>\n"
        "%s</article>\n",
        number, number, number, title, number, points, points == 1 ? "" : "s", questions);
}

Paper paper_exams(const Exam *exam, guint count)
{
    g_autofree char *title = text_as_markup(exam->options.title);
    GString *exams = open_document(title, ""), *key = open_document(title, ": key");
    g_string_append_printf(key, "<h1>%s: key</h1>\n<div class=\"key\">\n", title);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)exam->options.seed);
    g_autoptr(GString) questions = g_string_new(NULL), answers = g_string_new(NULL);
    Draft draft = {questions, answers, random};
    guint made = 0;
    while (made < count && draw_version(&draft, exam, made, seen)) {
        append_version(exams, title, ++made, exam_points(exam), questions->str);
        g_string_append_printf(key,
                               "<div><h2>Version %u</h2><table>\n<tr><th></th><th>answer</th>"
                               "<th>points</th><th>quiz</th></tr>\n%s</table></div>\n",
                               made, answers->str);
    }
    return (Paper){g_string_free_to_bytes(g_string_append(exams, "</body></html>\n")),
                   g_string_free_to_bytes(g_string_append(key, "</div></body></html>\n")), made};
}

void paper_clear(Paper *paper)
{
    g_bytes_unref(paper->exams);
    g_bytes_unref(paper->key);
}
