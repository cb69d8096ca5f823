// `export`, read back with xmllint along the paths that Moodle's importer takes.
#include "banks.h"

#include <string.h>

// The value of an XPath expression over the questions of one exercise, for which Q stands.
static char *query(const char *file, const char *id, const char *expression)
{
    g_autofree char *questions =
        g_strdup_printf("/quiz/question[@type!='category'][preceding-sibling::question[@type="
                        "'category'][1]/category/text='$course$/top/gpuquiz/%s']",
                        id);
    g_autoptr(GString) path = g_string_new(expression);
    g_string_replace(path, "Q", questions, 0);
    g_autoptr(Outcome) found =
        run_program((const char *const[]){"xmllint", "--xpath", path->str, file, NULL}, NULL);
    assert_status(found, 0);
    return g_strchomp(g_steal_pointer(&found->out));
}

static void assert_query(const char *id, const char *expression, const char *wanted)
{
    g_autofree char *got = query("out.xml", id, expression);
    g_assert_cmpstr(got, ==, wanted);
}

static void test_each_form_of_question(void)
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

static void test_refusals(void)
{
    put_code("code", BUFFERS, DOUBLES);
    put_prediction("stale", QUIZ_BUFFERS, DOUBLES);
    put_part("answers", "stale", ".json", "{'answer': '1 2 3'}");
    put_file("out.xml", "earlier");
    static const char *const refused[][2] = {{"code", "no quiz to export"},
                                             {"stale", "the stored key is 1 2 3"},
                                             {"--variants=0", "--variants takes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(Outcome) exported = GPUQUIZ("export", refused[i][0], "--output", "out.xml");
        assert_status(exported, 2);
        assert_contains(exported->err, refused[i][1]);
    }
    g_autofree char *kept = get_file("out.xml");
    g_assert_cmpstr(kept, ==, "earlier");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/export/each-form-of-question", test_each_form_of_question);
    harness_add("/export/variants", test_variants);
    harness_add("/export/refusals", test_refusals);
    return harness_run();
}
