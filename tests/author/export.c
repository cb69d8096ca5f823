// `export`, read back with xmllint along the paths that Moodle's and Canvas's importers take.
#include "banks.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

static char *xpath(const char *file, const char *expression)
{
    const char *kind = g_str_has_suffix(file, ".html") ? "--html" : "--nonet";
    g_autoptr(Outcome) found = run_program(
        (const char *const[]){"xmllint", kind, "--xpath", expression, file, NULL}, NULL);
    assert_status(found, 0);
    return g_strchomp(g_steal_pointer(&found->out));
}

static void assert_xpath(const char *file, const char *expression, const char *wanted)
{
    g_autofree char *got = xpath(file, expression);
    g_assert_cmpstr(got, ==, wanted);
}

// The value of an XPath expression over the questions of one exercise, for which Q stands.
static char *query(const char *file, const char *id, const char *expression)
{
    g_autofree char *questions =
        g_strdup_printf("/quiz/question[@type!='category'][preceding-sibling::question[@type="
                        "'category'][1]/category/text='$course$/top/gpuquiz/%s']",
                        id);
    g_autoptr(GString) path = g_string_new(expression);
    g_string_replace(path, "Q", questions, 0);
    return xpath(file, path->str);
}

static void assert_query(const char *id, const char *expression, const char *wanted)
{
    g_autofree char *got = query("out.xml", id, expression);
    g_assert_cmpstr(got, ==, wanted);
}

static void put_each_form_of_question(void)
{
    put_prediction("t/choices",
                   "'prompt': 'Is <b> & ]]> \\u001b \\uffff *{{n}}*?', 'points': 2.5, " QUIZ_BUFFERS
                   ", 'hints': ['H'], 'choices': ['1 2 3', '2 4 6', {'outcome': 'none'}]",
                   DOUBLES);
    put_part("answers", "t/choices", ".json", "{'explanation': 'It `doubles`.'}");
    put_prediction("hex", QUIZ_BUFFERS ", 'show': 'hex'", KERNEL("out[i] = 15 * i;"));
    put_prediction("text", BUFFERS_OF("char", "'values': 'a*B'", "") ", 'show': 'char'",
                   KERNEL_OF("char", "out[i] = in[i];"));
    put_prediction("one",
                   "'buffers': {'in': {'type': 'int', 'values': [7]}, "
                   "'out': {'type': 'int', 'count': 1}}",
                   KERNEL("if (i == 0) out[0] = -in[0];"));
    put_prediction("floats",
                   BUFFERS_OF("float", "'values': [1, 0, 4]", ", 'tolerance': {'abs': 0.01}"),
                   KERNEL_OF("float", "out[i] = 1 / in[i];"));
    put_statements("claims", "");
    put_code("code", BUFFERS, DOUBLES);
}

static void test_each_form_of_question(void)
{
    put_each_form_of_question();
    g_autoptr(Outcome) exported = GPUQUIZ("export", "-o", "out.xml");
    assert_status(exported, 0);
    assert_contains(exported->err, "6 questions from 6 quizzes, and left out 1 code exercise");

    assert_query("t/choices", "concat(Q/@type, ' ', Q/defaultgrade, ' ', count(Q/answer))",
                 "multichoice 2.5 3");
    assert_query("t/choices", "count(Q/answer[@fraction=100])", "1");
    assert_query("t/choices", "contains(Q/answer[2][@fraction=100]/text, '>2 4 6<')", "true");
    assert_query("t/choices", "contains(Q/generalfeedback/text, '<code>doubles</code>')", "true");
    g_autofree char *html = query("out.xml", "t/choices", "string(Q/questiontext/text)");
    assert_contains(html, "Is &lt;b&gt; &amp; ]]&gt; \\x1b \\uffff <em>3</em>?");
    assert_contains(html, "if (i &lt; n) out[i] = 2 * in[i];");
    assert_contains(html, "k(in, out, 3)");
    assert_contains(html, "1 2 3");

    assert_query("hex", "string(Q[@type='shortanswer'][usecase=0]/answer/text)",
                 "0x00000000 0x0000000f 0x0000001e");
    assert_query("hex", "count(Q/answer[text='0x0 0xf 0x1e' or text='0, 15, 30'])", "2");
    assert_query("hex", "count(Q/answer[text='01530'])", "0");
    assert_query("text", "count(Q[usecase=1]/answer[text='a \\* B' or text='a\\*B'])", "2");
    assert_query("one", "concat(Q/@type, ' ', Q/answer/text, ' ', Q/answer/tolerance)",
                 "numerical -7 0");
    g_autofree char *boxes = query("out.xml", "floats", "string(Q[@type='cloze']/questiontext)");
    g_assert_cmpstr(strchr(boxes, '{'), ==,
                    "{1:NUMERICAL:=1:0.01} {1:SHORTANSWER:=inf} {1:NUMERICAL:=0.25:0.01} </p>");
    assert_query("claims", "count(Q[@type='shortanswer']/answer[text='1' or text='1 only'])", "2");
}

static void test_variants(void)
{
    put_prediction("many",
                   "'prompt': 'k={{k}};', " QUIZ_BUFFERS
                   ", 'variants': {'k': [3, 900]}, 'defines': {'K': 'k'}, 'misconceptions': "
                   "[{'mistake': 'It adds.', 'replace': 'K *', 'with': 'K +'}]",
                   KERNEL("out[i] = K * in[i];"));
    put_prediction("few", QUIZ_BUFFERS ", 'variants': {'k': [1, 2]}, 'defines': {'K': 'k'}",
                   KERNEL("out[i] = K;"));
    g_autoptr(Outcome) exported = GPUQUIZ("export", "--variants", "3");
    assert_status(exported, 0);
    assert_contains(exported->err, "few has only 2 variants");
    put_file("out.xml", exported->out);
    assert_query("few", "count(Q)", "2");
    assert_query("few", "count(Q/answer[1][text='1 1 1'])", "1");
    assert_query("many", "count(Q/answer[@fraction=0][contains(feedback, 'It adds.')])", "3");
    for (guint i = 1; i <= 3; i++) {
        g_autofree char *path = g_strdup_printf(
            "substring-before(substring-after((Q)[%u]/questiontext, 'k='), ';')", i);
        g_autofree char *drawn = query("out.xml", "many", path);
        const gint64 k = g_ascii_strtoll(drawn, NULL, 10);
        g_autofree char *right = g_strdup_printf(
            "count(Q/answer[@fraction=100][contains(text, '>%ld %ld %ld<')])", k, 2 * k, 3 * k);
        assert_query("many", right, "1");
    }
    g_autoptr(Outcome) again = GPUQUIZ("export", "--variants", "3");
    g_assert_cmpstr(again->out, ==, exported->out);
    g_autoptr(Outcome) first = GPUQUIZ("export", "many");
    g_autoptr(Outcome) reseeded = GPUQUIZ("export", "many", "--seed", "2");
    assert_status(reseeded, 0);
    g_assert_cmpstr(reseeded->out, !=, first->out);
}

// Writes the zip's quiz, settings and manifest as files, without namespaces for plain XPath.
static void unpack(const char *path)
{
    g_autoptr(GRegex) namespace = g_regex_new(" xmlns=\"[^\"]*\"", 0, 0, NULL);
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    g_assert_cmpint(archive_read_open_filename(zip, path, BUFSIZ), ==, ARCHIVE_OK);
    for (struct archive_entry *entry; archive_read_next_header(zip, &entry) == ARCHIVE_OK;) {
        const size_t size = (size_t)archive_entry_size(entry);
        g_autofree char *text = g_malloc0(size + 1);
        g_assert_cmpint(archive_read_data(zip, text, size), ==, (la_ssize_t)size);
        g_autofree char *plain = g_regex_replace_literal(namespace, text, -1, 0, "", 0, NULL);
        put_file(archive_entry_pathname(entry), plain);
        if (strstr(text, "<questestinterop"))
            put_file("quiz.xml", plain);
    }
    archive_read_free(zip);
}

#define GROUP(id) "//section[@title='" id "']"
#define FULL_MARKS "//respcondition[setvar=100]/conditionvar"

static void test_qti(void)
{
    put_each_form_of_question();
    put_prediction("small",
                   "'buffers': {'in': {'type': 'float', 'values': [32768]}, "
                   "'out': {'type': 'float', 'count': 1, 'tolerance': {'abs': 1e-7}}}",
                   KERNEL_OF("float", "if (i == 0) out[0] = 1 / in[0];"));
    for (int again = 0; again < 2; again++) {
        g_autoptr(Outcome) exported =
            GPUQUIZ("export", "--format", "qti", "--title", "A & \"B\"", "-o", "out.zip");
        assert_status(exported, 0);
    }
    unpack("out.zip");
    static const char *const expected[][2] = {
        {"string(//assessment/@title)", "A & \"B\""},
        {"count(//section[selection_ordering//selection_number=1])", "9"},
        {"sum(//points_per_item) > 8.499 and sum(//points_per_item) < 8.501", "true"},
        {"count(//item[@ident=preceding::item/@ident])", "0"},
        {"string(" GROUP("t/choices") "//response_label[@ident=" GROUP("t/choices") FULL_MARKS
         "/varequal])",
         "2 4 6"},
        {"contains(" GROUP("t/choices") "//itemfeedback[@ident='general_fb'], 'doubles')", "true"},
        {"string(" GROUP("hex") "//fieldentry)", "short_answer_question"},
        {"count(" GROUP("hex") FULL_MARKS "/varequal[.='0x0 0xf 0x1e'])", "1"},
        // Canvas would take "A*b" for "a*B".
        {"string(" GROUP("text") FULL_MARKS "/varequal)", "97 42 66"},
        {"count(" GROUP("text") FULL_MARKS "/varequal[contains(., 'B')])", "0"},
        {"concat(" GROUP("one") "//fieldentry, " GROUP("one") "//or/varequal)",
         "numerical_question-7"},
        {"concat(" GROUP("floats") "[2]//fieldentry, ' ', " GROUP("floats") "[2]" FULL_MARKS ")",
         "short_answer_question inf"},
        {"concat(" GROUP("floats") "[3]//vargte, ' ', " GROUP("floats") "[3]//varlte)",
         "0.24 0.26"},
        // Canvas would round 0.0000305 to 0.
        {"contains(" GROUP("small") "//mattext, 'multiplied by 1e3')", "true"},
        {GROUP("small") "//vargte < 0.0305 and " GROUP("small") "//varlte > 0.0306", "true"}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_xpath("quiz.xml", expected[i][0], expected[i][1]);
    g_autofree char *name = xpath("quiz.xml", "string(//assessment/@ident)");
    g_autofree char *settings = g_strconcat(name, "/assessment_meta.xml", NULL);
    assert_xpath("imsmanifest.xml", "string(//resource[2]/file/@href)", settings);
    assert_xpath(settings, "concat(//points_possible, ' ', //hide_results)", "8.5 always");
    g_autofree char *quiz =
        xpath("imsmanifest.xml", "string(//resource[@type='imsqti_xmlv1p2']/file/@href)");
    assert_xpath(quiz, "string(//assessment/@ident)", name);
}

// k + x and 2 * x both give the right answer for some k, and each other's for another.
static void put_drawn_choices(void)
{
    put_prediction(
        "drawn",
        "'prompt': 'k={{k}};', " BUFFERS_OF(
            "int", "'fill': 2", "") ", 'variants': "
                                    "{'k': [0, 6]}, 'defines': {'K': 'k'}, 'misconceptions': ["
                                    "{'mistake': 'It adds.', 'replace': 'K *', 'with': 'K +'},"
                                    "{'mistake': 'It triples.', 'replace': 'K *', 'with': '3 *'}]",
        KERNEL("out[i] = K * in[i];"));
}

static void test_equally_many_choices(void)
{
    put_drawn_choices();
    g_autoptr(Outcome) exported = GPUQUIZ("export", "--variants", "7", "-o", "out.xml");
    assert_contains(exported->err, "drawn has only 4 variants"); // k = 0, 1, 5 and 6
    assert_query("drawn", "concat(count(Q[count(answer)=3]), ' ', count(Q))", "4 4");
    // Where few variants have all choices, those lose one.
    put_prediction(
        "rare",
        BUFFERS_OF("int", "'fill': 2",
                   "") ", 'variants': {'k': [1, 6]}, 'defines': "
                       "{'K': 'k'}, 'misconceptions': ["
                       "{'mistake': 'It negates.', 'replace': 'K *', 'with': '-K *'},"
                       "{'mistake': 'It caps.', 'replace': 'K *', 'with': 'min(K, 5) *'}]",
        KERNEL("out[i] = K * in[i];"));
    g_autoptr(Outcome) rare = GPUQUIZ("export", "rare", "--variants", "6", "-o", "out.xml");
    assert_status(rare, 0);
    assert_query("rare", "concat(count(Q[count(answer)=2][answer/@fraction=100]), ' ', count(Q))",
                 "6 6");
}

// The choice that the key names for a question of a version.
static char *keyed_choice(guint version, guint question)
{
    g_autofree char *cell =
        g_strdup_printf("string((//table)[%u]//tr[%u]/td[2])", version, question + 1);
    g_autofree char *letter = xpath("exam-key.html", cell);
    g_autofree char *choice = g_strdup_printf("string((//article)[%u]/section[%u]//li[%d])",
                                              version, question, *letter - 'a' + 1);
    return xpath("exam.html", choice);
}

static void test_paper(void)
{
    put_drawn_choices();
    put_prediction("fixed",
                   QUIZ_BUFFERS ", 'choices': ['1 2 3', '2 4 6', '0 0 0', {'outcome': 'none'}]",
                   DOUBLES);
    put_part("answers", "fixed", ".json", "{'explanation': 'It doubles.'}");
    put_prediction("typed", QUIZ_BUFFERS, KERNEL("out[i] = 77 * in[i];"));
    g_autoptr(Outcome) exported =
        GPUQUIZ("export", "--format=paper", "--variants=6", "-o", "exam.html");
    assert_contains(exported->err, "Wrote 6 exams to exam.html, and the key to exam-key.html");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint version = 1; version <= 6; version++) {
        g_autofree char *path = g_strdup_printf("(//article)[%u]/section", version);
        char *questions = xpath("exam.html", path);
        g_assert_true(g_hash_table_add(seen, questions));
        const gint64 k = g_ascii_strtoll(strstr(questions, "k=") + 2, NULL, 10);
        g_autofree char *right = g_strdup_printf("%ld %ld %ld", 2 * k, 2 * k, 2 * k);
        g_autofree char *drawn = keyed_choice(version, 1), *fixed = keyed_choice(version, 2);
        g_assert_cmpstr(drawn, ==, right);
        g_assert_cmpstr(fixed, ==, "2 4 6");
    }
    assert_xpath("exam.html", "count(//section[2]//li[4][starts-with(., 'none')])", "6");
    assert_xpath("exam-key.html", "count(//td[.='77 154 231'])", "6");
    g_autofree char *exams = get_file("exam.html");
    assert_lacks(exams, "154 231");
    assert_lacks(exams, "It doubles");
    assert_lacks(exams, "It adds");
    g_autoptr(Outcome) few =
        GPUQUIZ("export", "typed", "--format=paper", "--variants=2", "-o", "exam.html");
    assert_contains(few->err, "only 1 different exam\n");
}

static void test_hints_and_tables(void)
{
    put_prediction("q",
                   "'prompt': ['| a | `a | b` |', '|---|---|', '| 1 | x \\\\| <y> |'], "
                   "'hints': ['Look twice.'], " QUIZ_BUFFERS,
                   DOUBLES);
    static const char *const formats[][3] = {{"moodle", "out.xml", "out.xml"},
                                             {"qti", "out.zip", "quiz.xml"},
                                             {"paper", "out.html", "out.html"}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(formats); i++) {
        const char *const *format = formats[i / 2], *hints = i % 2 ? "--hints" : NULL;
        g_autoptr(Outcome) exported =
            GPUQUIZ("export", "--format", format[0], "-o", format[1], hints);
        assert_status(exported, 0);
        const bool is_qti = g_str_equal(format[0], "qti");
        if (is_qti)
            unpack(format[1]);
        g_autofree char *text = is_qti ? xpath(format[2], "string(/)") : get_file(format[2]);
        check_contains(text, "Look twice.", hints != NULL, G_STRLOC);
        assert_contains(text, "<th>a</th>");
        assert_contains(text, "<code>a | b</code>");
        assert_contains(text, "<td>x | &lt;y&gt;</td>");
    }
}

static void test_refusals(void)
{
    put_code("code", BUFFERS, DOUBLES);
    put_prediction("stale", QUIZ_BUFFERS, DOUBLES);
    put_part("answers", "stale", ".json", "{'answer': '1 2 3'}");
    put_file("out.xml", "earlier");
    static const char *const refused[][2] = {{"code", "no quiz to export"},
                                             {"stale", "the stored key is 1 2 3"},
                                             {"--variants=0", "--variants takes"},
                                             {"--format=pdf", "--format takes"},
                                             {"--format=qti", "add --output NAME.zip"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(Outcome) exported = GPUQUIZ("export", refused[i][0], "--output", "out.xml");
        assert_status(exported, 2);
        assert_contains(exported->err, refused[i][1]);
    }
    put_file("submissions.zip", "the class's work");
    g_autoptr(Outcome) over = GPUQUIZ("export", "--format=qti", "-o", "submissions.zip");
    assert_contains(over->err, "would replace submissions.zip");
    g_autofree char *kept = get_file("out.xml");
    g_assert_cmpstr(kept, ==, "earlier");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/export/each-form-of-question", test_each_form_of_question);
    harness_add("/export/variants", test_variants);
    harness_add("/export/equally-many-choices", test_equally_many_choices);
    harness_add("/export/qti", test_qti);
    harness_add("/export/paper", test_paper);
    harness_add("/export/hints-and-tables", test_hints_and_tables);
    harness_add("/export/refusals", test_refusals);
    return harness_run();
}
