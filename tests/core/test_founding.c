// The first exercises, whose answers were measured on hardware, and the exit statuses.
#include "core/fixture.h"

static const char *const quizzes[][3] = {
    {"vector/any-loop", "d", "b"},
    {"vector/any-loop-empty-body", "e", "d"},
    {"vector/shuffle2-mask", "n t z z e k w b", "e"},
    {"image/access-claims", "d", "c"},
    {"warp/ballot-count", "(32, 32, 0x20, 4)", "32 32 32 32"},
};

static void test_quiz(gconstpointer data)
{
    const char *const *quiz = data;
    g_autoptr(Outcome) right = GPUQUIZ("answer", quiz[0], quiz[1], "--json");
    assert_verdict(right, "pass");
    g_autoptr(Outcome) wrong = GPUQUIZ("answer", quiz[0], quiz[2], "--json");
    assert_verdict(wrong, "wrong-answer");
}

static void test_the_kernel_is_the_key(void)
{
    put_json(DEFINITION, "{'format': 1, 'kind': 'predict', 'title': 'T', 'prompt': 'P', 'ask': 'o',"
                         "'buffers': {'o': {'type': 'int', 'count': 1}},"
                         "'launches': [{'kernel': 'k', 'global': [1], 'args': ['o']}]}");
    for (int value = -1; value <= 0; value++) {
        g_autofree char *source = g_strdup_printf("kernel void k(global int *o) {*o = %d;}", value);
        put_file("bank/kernels/t/x.cl", source);
        g_autoptr(Outcome) outcome = GPUQUIZ("answer", "x", "-1", "--bank", "bank", "--json");
        assert_verdict(outcome, value == -1 ? "pass" : "wrong-answer");
    }
}

static void test_compiler_messages_name_file_and_line(void)
{
    put_exercise(DOUBLING ", 'defines': {'A': 1, 'B': 2}", DOUBLES);
    g_autoptr(Outcome) outcome = check_source(KERNEL("out[i] = nothing;"), NULL);
    assert_verdict(outcome, "build-error");
    g_assert_cmpstr(text_at(outcome->json, "results.0.findings.0.file"), ==, "mine.cl");
    g_assert_cmpstr(text_at(outcome->json, "results.0.findings.0.line"), ==, "4");
    assert_judged("kernel void other(global int *in, global int *out) {}", "build-error");
    assert_judged("kernel void k(global int *in) {}", "build-error");
}

static void test_a_compiler_s_own_quirk_is_no_build_error(void)
{
    put_exercise(DOUBLING, DOUBLES);
    g_autoptr(Outcome) outcome =
        check_source("typedef int dev_image_t; // PoCL has this name\n" DOUBLES, NULL);
    assert_verdict(outcome, "pass");
    assert_contains(text_at(outcome->json, "results.0.notes.0"), "the inspector's result stands");
}

static void test_wrong_usage_exits_2(void)
{
    static const char *const calls[][4] = {{"chek", NULL, NULL, "check"},
                                           {"show", "vector/any-lop", NULL, "vector/any-loop"},
                                           {"list", "--bank", "nowhere", "nowhere"},
                                           {"check", "--seed", "-1", "--seed"},
                                           {"answer", "any-loop", NULL, "usage"}};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_autoptr(Outcome) outcome = GPUQUIZ(calls[i][0], calls[i][1], calls[i][2]);
        assert_status(outcome, 2);
        assert_contains(outcome->err, calls[i][3]);
    }
}

static Outcome *check_with(const char *setting, const char *option)
{
    put_exercise(DOUBLING, DOUBLES);
    return run_program((const char *const[]){gpuquiz_path(), "check", "t/x", "--bank=bank",
                                             "--file=bank/answers/t/x.cl", option, NULL},
                       (const char *const[]){setting, NULL});
}

static void test_missing_tools_exit_3(void)
{
    g_autoptr(Outcome) asked = check_with("NO_COLOR=1", "--outputs-only");
    assert_status(asked, 0);
    g_assert_true(g_regex_match_simple("outputs.only", asked->out, G_REGEX_CASELESS, 0));
    g_autoptr(Outcome) deviceless = check_with("OCL_ICD_VENDORS=/nowhere", "--device=cpu");
    assert_status(deviceless, 3);
    g_autoptr(Outcome) no_scratch = check_with("TMPDIR=/nowhere", NULL);
    assert_status(no_scratch, 3);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(quizzes); i++) {
        g_autofree char *path = g_strconcat("/quiz/", quizzes[i][0], NULL);
        harness_add_data(path, quizzes[i], test_quiz);
    }
    harness_add("/the-kernel-is-the-key", test_the_kernel_is_the_key);
    harness_add("/compiler-messages", test_compiler_messages_name_file_and_line);
    harness_add("/compiler-quirk", test_a_compiler_s_own_quirk_is_no_build_error);
    harness_add("/wrong-usage", test_wrong_usage_exits_2);
    harness_add("/missing-tools", test_missing_tools_exit_3);
    return harness_run();
}
