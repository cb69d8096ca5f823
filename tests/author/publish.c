// `publish`: what the students' copy holds, what it keeps back, and that it judges as the bank
// does.
#include "banks.h"

#include "base/files.h"

#include <glib/gstdio.h>

static void publish(const char *folder)
{
    g_autoptr(Outcome) published = GPUQUIZ("publish", folder);
    assert_status(published, 0);
}

// The bank here must have no hidden cases.
static void assert_same_results(const char *id, const char *kernel, const char *verdict)
{
    put_file("try.cl", kernel);
    g_autoptr(Outcome) full = GPUQUIZ("check", id, "--file", "try.cl", "--json");
    g_autoptr(Outcome) copy = GPUQUIZ("check", id, "--file", "try.cl", "--json", "--bank", "copy");
    g_assert_cmpstr(text_at(copy->json, "results.0.verdict"), ==, verdict);
    g_assert_cmpstr(copy->out, ==, full->out);
}

static void test_verdicts_are_the_banks(void)
{
    put_code("t/a",
             BUFFERS ", 'cases': [{'budget': {'global_loads': 'n'}}, "
                     "{'params': {'n': 30001, 'wg': 64}, 'inspect': false}]",
             KERNEL("if (i < n && i != 1) out[i] = 2 * in[i];"));
    publish("copy");
    assert_same_results("a", KERNEL("if (i < n) out[i] = 2 * in[i + 1];"), "out-of-bounds");
    assert_same_results("a", KERNEL("if (i < n && i != 1) out[i] = in[i] + in[i];"), "over-budget");
    assert_same_results("a", KERNEL("if (i < n && i != 1) out[i] = 2 * in[i % 30000];"),
                        "wrong-output");
}

// The inspector and the device round these differently, and the comparison is exact.
static void test_second_opinion(void)
{
    const char *reference = KERNEL_OF("float", "if (i < n) out[i] = tan(in[i]) * tgamma(in[i]);");
    put_code("a",
             BUFFERS_OF("float", "'random': [1, 9]",
                        ", 'output': true") ", 'cases': [{'params': {'n': 200}}]",
             reference);
    publish("copy");
    g_autofree char *results = get_file("copy/results/a.json");
    assert_contains(results, "second_opinion");
    assert_same_results("a", reference, "pass");
}

static void put_bank_with_secrets(void)
{
    put_code("t/code",
             "'$schema': 'SECRET', " BUFFERS_OF("long", "'fill': 5000000000000000001",
                                                ", 'output': true"),
             KERNEL_OF("long", "if (i < n) out[i] = in[i] + 1; // SECRET"));
    put_part("kernels", "t/code", ".support.cl", "kernel void SECRET(void) {}");
    put_part("answers", "t/code", ".json",
             "{'explanation': 'SECRET', 'cases': [{'name': 'SECRET', "
             "'setup': [{'kernel': 'SECRET', 'global': 1}]}]}");
    put_part("answers", "t/code", ".wrong/build-error--SECRET.cl", "SECRET");
    put_prediction("t/quiz",
                   BUFFERS_OF("int", "'random': [3, 99]",
                              "") ", 'variants': {}, 'misconceptions': "
                                  "[{'mistake': 'SECRET', 'replace': '2 *', 'with': '2 +'}]",
                   DOUBLES);
    put_statements("u/claims", "");
    put_part("answers", "u/claims", ".json", "{'answer': '1', 'explanation': 'SECRET'}");
    put_prediction("v/exam", "'prompt': 'SECRET', " QUIZ_BUFFERS, DOUBLES);
    put_part("lessons", "t", ".md", "# Lesson\n");
    put_part("lessons", "v", ".md", "# SECRET\n");
    put_json("course.json", "{'format': 1, 'order': ['v/exam', 'u/claims', 't/quiz']}");
}

static void assert_files(const char *folder, const char *wanted)
{
    g_autoptr(GPtrArray) names = folder_files(folder, "");
    g_autofree char *all = g_strjoinv(" ", (char **)names->pdata);
    g_assert_cmpstr(all, ==, wanted);
}

static void assert_keeps_answers_back(void)
{
    static const char *const commands[][2] = {{"explain", "quiz"},
                                              {"run", "quiz"},
                                              {"verify", "quiz"},
                                              {"publish", "again"},
                                              {"new", "x"}};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) refused = GPUQUIZ(commands[i][0], commands[i][1], "--bank", "copy");
        assert_status(refused, 2);
        assert_contains(refused->err, "published");
    }
    g_autoptr(Outcome) answered = GPUQUIZ("answer", "claims", "2", "--bank", "copy", "--json");
    assert_status(answered, 0);
    assert_lacks(answered->out, "verdict");
    g_autofree char *recorded = get_file("answers.json");
    assert_contains(recorded, "u/claims");
}

static void test_secrets_stay_back(void)
{
    put_bank_with_secrets();
    g_autoptr(Outcome) published = GPUQUIZ("publish", "copy", "t", "claims");
    assert_status(published, 0);
    assert_lacks(published->out, "stock");
    assert_files("copy", "course.json exercises/t/code.json exercises/t/quiz.json "
                         "exercises/u/claims.json kernels/t/code.cl kernels/t/quiz.cl lessons/t.md "
                         "published.json results/t/code.bin results/t/code.json");
    g_autoptr(Outcome) found = run_program(
        (const char *const[]){"grep", "-rE", "SECRET|probe|\"error\"|exam", "copy", NULL}, NULL);
    assert_status(found, 1);
    g_autoptr(Outcome) listed = GPUQUIZ("list", "--bank", "copy", "--json");
    g_assert_cmpstr(text_at(listed->json, "exercises.0.id"), ==, "u/claims");
    g_autoptr(Outcome) checked =
        GPUQUIZ("check", "code", "--file", "answers/t/code.cl", "--bank", "copy");
    assert_status(checked, 0);
    put_json("student.json", "{'format': 1, 'id': 'ada'}");
    g_autoptr(Outcome) full = GPUQUIZ("show", "quiz", "--json", "--bank", ".");
    g_autoptr(Outcome) copy = GPUQUIZ("show", "quiz", "--json", "--bank", "copy");
    g_assert_nonnull(text_at(copy->json, "choices.1"));
    g_assert_cmpstr(copy->out, ==, full->out);
    assert_keeps_answers_back();
}

static void test_publishing_again(void)
{
    put_prediction("t/a", QUIZ_BUFFERS, DOUBLES);
    put_prediction("u/b", QUIZ_BUFFERS, DOUBLES);
    put_file("copy/README.md", "mine");
    publish("copy");
    put_prediction("t/a", "'prompt': 'Reworded', " QUIZ_BUFFERS, DOUBLES);
    g_remove("exercises/u/b.json");
    put_file("copy/kernels/u/b.cl", "edited");
    g_autoptr(Outcome) refused = GPUQUIZ("publish", "copy");
    assert_status(refused, 2);
    assert_contains(refused->err, "copy/kernels/u/b.cl is not as `publish` wrote it");
    g_autofree char *untouched = get_file("copy/exercises/t/a.json");
    assert_lacks(untouched, "Reworded");
    put_file("copy/kernels/u/b.cl", DOUBLES);
    publish("copy");
    g_autofree char *replaced = get_file("copy/exercises/t/a.json");
    assert_contains(replaced, "Reworded");
    assert_files("copy", "README.md course.json exercises/t/a.json kernels/t/a.cl published.json");
}

static void test_refusals(void)
{
    put_prediction("a", QUIZ_BUFFERS, DOUBLES);
    put_file("other/answers/x.cl", "another bank's");
    static const char *const refused[][2] = {{".", "holds the bank"},
                                             {"..", "holds the bank"},
                                             {"exercises/new", "is part of it"},
                                             {"kernels/a.cl", "is not a folder"},
                                             {"other", "other/answers/x.cl"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(Outcome) published = GPUQUIZ("publish", refused[i][0]);
        assert_status(published, 2);
        assert_contains(published->err, refused[i][1]);
    }
    put_part("answers", "a", ".json", "{'answer': '1 2 3'}");
    put_code("b", BUFFERS, KERNEL("out[0] = i;"));
    g_autoptr(Outcome) faulty = GPUQUIZ("publish", "copy");
    assert_status(faulty, 2);
    assert_contains(faulty->err, "the stored key is 1 2 3");
    assert_contains(faulty->err, "race");
    g_assert_false(g_file_test("copy", G_FILE_TEST_EXISTS));
}

static void assert_is_damaged(void)
{
    g_autoptr(Outcome) checked = GPUQUIZ("check", "a", "--file", "answers/a.cl", "--bank", "copy");
    assert_status(checked, 2);
    assert_contains(checked->err, "get a fresh copy");
}

static void test_changed_copy_gives_no_verdict(void)
{
    put_code("a", BUFFERS, DOUBLES);
    publish("copy");
    g_autofree char *definition = get_file("copy/exercises/a.json");
    g_autoptr(GString) changed = g_string_new(definition);
    g_assert_cmpuint(g_string_replace(changed, "99", "98", 0), ==, 1);
    put_file("copy/exercises/a.json", changed->str);
    assert_is_damaged();
    put_file("copy/exercises/a.json", definition);
    put_file("copy/results/a.bin", "as long as the results were, but other bytes");
    assert_is_damaged();
    put_file("copy/results/a.bin", "");
    assert_is_damaged();
}

static void test_names_stock_solutions(void)
{
    g_autofree char *definition = get_file(source_path("exercises/vector/any-loop.json"));
    g_autofree char *kernel = get_file(source_path("kernels/vector/any-loop.cl"));
    g_autofree char *commented = g_strconcat("// Week 1\n\n", kernel, NULL);
    put_file("exercises/renamed.json", definition);
    put_file("kernels/renamed.cl", commented);
    put_prediction("own", QUIZ_BUFFERS, DOUBLES);
    g_autoptr(Outcome) published = GPUQUIZ("publish", "copy");
    assert_status(published, 0);
    assert_contains(published->out, "stock bank");
    assert_contains(published->out, "  renamed\n");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/publish/verdicts-are-the-banks", test_verdicts_are_the_banks);
    harness_add("/publish/second-opinion", test_second_opinion);
    harness_add("/publish/secrets-stay-back", test_secrets_stay_back);
    harness_add("/publish/again", test_publishing_again);
    harness_add("/publish/refusals", test_refusals);
    harness_add("/publish/changed-copy-gives-no-verdict", test_changed_copy_gives_no_verdict);
    harness_add("/publish/names-stock-solutions", test_names_stock_solutions);
    return harness_run();
}
