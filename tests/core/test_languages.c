// One bank in two languages: prose, work folders, quizzes, publishing and grading.
#include "bank/prose.h"
#include "core/fixture.h"

#define CHECK_CUDA()                                                                               \
    GPUQUIZ("check", "t/x", "--bank=bank", "--file=mine.cu", "--device=cpu", "--json")

static void put_both(const char *fields)
{
    put_exercise(fields, DOUBLES);
    put_file("bank/kernels/t/x.cl", KERNEL(""));
    put_file("bank/kernels/t/x.cu", CUDA_KERNEL(""));
}

static void test_prose(void)
{
    static const char *const texts[][3] = {
        {"Work-items of a work-group share local\nmemory.", NULL,
         "Threads of a block share shared\nmemory."},
        {"`get_local_id(1)` waits at `barrier(CLK_LOCAL_MEM_FENCE)`", NULL,
         "`threadIdx.y` waits at `__syncthreads()`"},
        {"```\n// a work-item\n```\na local variable, {{n}}", NULL, NULL},
        {"Use {{opencl: a}}{{cuda: {b} local memory}}.", "Use a.", "Use {b} local memory."},
        {"a\n{{opencl:\nb\n}}\n{{cuda:\nc {{n}}\n}}\nd", "a\nb\nd", "a\nc {{n}}\nd"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        FOR_EACH_LANGUAGE (language) {
            const char *wanted = texts[i][1 + language->index];
            g_autofree char *shown = prose_for(language, true, texts[i][0]);
            g_assert_cmpstr(shown, ==, wanted ? wanted : texts[i][0]);
        }
    }
    g_assert_nonnull(prose_open_passage("{{cuda: if (x) { }}"));
}

static void test_costs_are_compared_in_one_language(void)
{
    put_both(DOUBLING);
    put_file("bank/answers/t/x.cu", CUDA_KERNEL("out[i] = in[i] + in[i];"));
    put_file("mine.cu", CUDA_KERNEL("out[i] = 2 * in[i];"));
    g_autoptr(Outcome) outcome = CHECK_CUDA();
    g_assert_cmpstr(text_at(outcome->json, "results.0.cases.0.counts.global_loads"), ==, "8");
    g_assert_cmpstr(text_at(outcome->json, "results.0.cases.0.reference_counts.global_loads"), ==,
                    "16");
}

static void test_switching_loses_nothing(void)
{
    put_both(DOUBLING);
    g_autoptr(Outcome) made = GPUQUIZ("init", "w", "--bank=bank");
    put_file("w/t/x.cl", DOUBLES);
    g_autoptr(Outcome) first = GPUQUIZ("check", "--work=w", "--json");
    assert_verdict(first, "pass");
    g_autoptr(Outcome) switched = GPUQUIZ("init", "w", "--language=cuda");
    assert_status(switched, 0);
    g_autoptr(Outcome) shown = GPUQUIZ("show", "t/x", "--work=w");
    assert_contains(shown->out, "__global__");
    assert_contains(shown->out, "8 threads");
    g_autoptr(Outcome) starter = GPUQUIZ("check", "t/x", "--work=w", "--json");
    assert_verdict(starter, "wrong-output");
    assert_contains(starter->out, "Your work in OpenCL C is kept");
    g_autoptr(Outcome) listed = GPUQUIZ("list", "--work=w", "--json");
    g_assert_cmpstr(text_at(listed->json, "exercises.0.standing"), ==, "passed");
    put_file("w/t/x.cu", CUDA_DOUBLES);
    g_autoptr(Outcome) second = GPUQUIZ("check", "--work=w", "--device=cpu", "--json");
    assert_verdict(second, "pass");
    g_assert_cmpstr(text_at(second->json, "results.0.device"), ==, "the inspector");
    g_autoptr(Outcome) reset = GPUQUIZ("reset", "t/x", "--work=w");
    g_autofree char *copy = get_file("w/.gpuquiz/copies/t/x.cu.1"), *old = get_file("w/t/x.cl");
    g_assert_cmpstr(copy, ==, CUDA_DOUBLES);
    g_assert_cmpstr(old, ==, DOUBLES);
}

static void test_an_exercise_in_one_language(void)
{
    put_exercise(DOUBLING, DOUBLES);
    put_file("mine.cu", CUDA_DOUBLES);
    g_autoptr(Outcome) refused = CHECK_CUDA();
    assert_status(refused, 2);
    assert_contains(refused->err, "takes only OpenCL C");
    put_file("class/a/t/x.cu", CUDA_DOUBLES);
    g_autoptr(Outcome) held = GPUQUIZ("grade", "--class=class", "--bank=bank", "--json");
    assert_status(held, 3);
    assert_contains(held->out, "which this exercise does not take");
    g_autoptr(Outcome) added = GPUQUIZ("new", "u/y", "--bank=bank", "--language=cuda");
    g_autoptr(Outcome) made = GPUQUIZ("init", "w", "--bank=bank", "--language=cuda");
    assert_contains(made->out, "1 new starter in CUDA");
    g_autoptr(Outcome) progress = GPUQUIZ("progress", "--work=w", "--json");
    g_assert_cmpstr(text_at(progress->json, "next"), ==, "u/y");
    g_assert_cmpstr(text_at(progress->json, "count"), ==, "1");
    g_autoptr(Outcome) shown = GPUQUIZ("show", "t/x", "--work=w");
    assert_contains(shown->out, "in OpenCL C only");
}

static void test_three_lanes_are_packed(void)
{
    put_exercise(
        "'buffers': {'a': {'type': 'int3', 'values': [1, 2, 3, 4, 5, 6], 'expect': [3, 2, 1, 6, 5, "
        "4]}},"
        " 'launches': [{'kernel': 'k', 'global': [2], 'args': ['a']}]",
        "kernel void k(global int3 *a) { a[get_global_id(0)] = a[get_global_id(0)].zyx; }");
    put_file("bank/kernels/t/x.cu", "");
    put_file(
        "mine.cu",
        "__global__ void k(int3 *a) { int3 &v = a[threadIdx.x]; v = make_int3(v.z, v.y, v.x); }");
    g_autoptr(Outcome) outcome = CHECK_CUDA();
    assert_verdict(outcome, "pass");
}

static void test_large_cases_need_no_card(void)
{
    put_both(DOUBLING ", 'cases': [{}, {'inspect': false, 'params': {'n': 1024}}]");
    put_file("mine.cu", CUDA_KERNEL("out[i] = i < 1000 ? 2 * in[i] : 0;"));
    g_autoptr(Outcome) wrong = CHECK_CUDA();
    assert_verdict(wrong, "wrong-output");
    assert_lacks(wrong->out, "work-group");
    g_assert_cmpstr(text_at(wrong->json, "results.0.cases.1.ran_on"), ==, "the inspector");
}

// With a device, a near miss would be put to it.
static void test_a_near_miss_fails(void)
{
    put_exercise("'buffers': {'a': {'type': 'float', 'values': [1], 'expect': [2], 'tolerance': "
                 "{'abs': 0}}},"
                 " 'launches': [{'kernel': 'k', 'global': [1], 'args': ['a']}]",
                 "kernel void k(global float *a) { *a = 2; }");
    put_file("bank/kernels/t/x.cu", "");
    put_file("mine.cu", "__global__ void k(float *a) { *a = 2.0000003f; }");
    g_autoptr(Outcome) outcome = CHECK_CUDA();
    assert_verdict(outcome, "wrong-output");
}

static void test_new_and_publish(void)
{
    for (const char *const *kind = (const char *const[]){"code", "predict", "statements", NULL};
         *kind; kind++) {
        g_autoptr(Outcome) made =
            GPUQUIZ("new", *kind, "--kind", *kind, "--bank=bank", "--language=cuda");
        assert_status(made, 0);
    }
    g_autoptr(Outcome) published = GPUQUIZ("publish", "copy", "--bank=bank", "--language=cuda");
    assert_status(published, 0);
    g_autoptr(Outcome) made = GPUQUIZ("init", "w", "--bank=copy");
    g_autofree char *reference = get_file("bank/answers/code.cu");
    put_file("w/code.cu", reference);
    g_autoptr(Outcome) checked = GPUQUIZ("check", "--work=w", "--json");
    assert_verdict(checked, "pass");
    g_autoptr(Outcome) shown = GPUQUIZ("show", "statements", "--work=w");
    assert_contains(shown->out, "The first thread's");
    assert_lacks(shown->out, "OpenCL");
}

static void test_quiz_forms_must_agree(void)
{
    g_autoptr(Outcome) made = GPUQUIZ("new", "q", "--kind=predict", "--bank=bank");
    put_file(
        "bank/kernels/q.cu",
        "__global__ void quiz(int *in, int *out) { int i = threadIdx.x; out[i] = in[3 - i] + i; }");
    g_autoptr(Outcome) same = GPUQUIZ("verify", "--bank=bank");
    assert_status(same, 0);
    put_file(
        "bank/kernels/q.cu",
        "__global__ void quiz(int *in, int *out) { int i = threadIdx.x; out[i] = in[3 - i] - i; }");
    g_autoptr(Outcome) other = GPUQUIZ("verify", "--bank=bank");
    assert_status(other, 2);
    assert_contains(other->out, "its forms must agree");
}

static void assert_verdicts(const Outcome *outcome, const char *const *verdicts)
{
    for (int i = 0; verdicts[i]; i++) {
        g_autofree char *route = g_strdup_printf("submissions.%d.results.0.verdict", i);
        g_assert_cmpstr(text_at(outcome->json, route), ==, verdicts[i]);
    }
}

static void test_a_class_in_both(void)
{
    put_both(DOUBLING);
    put_file("class/a/t/x.cl", DOUBLES);
    put_file("class/a/t/x.cu", CUDA_KERNEL(""));
    put_file("class/b/X.CU.txt", CUDA_DOUBLES);
    put_file("class/c/t/x.cl", KERNEL("out[i] = 1;"));
    put_file("class/c/t/x.cu", CUDA_DOUBLES);
    put_file("class/c/student.json", "{\"format\": 1, \"id\": \"c\", \"language\": \"cuda\"}");
    put_file("class/d/t/x.cl", CUDA_DOUBLES);
    g_autoptr(Outcome) any = GPUQUIZ("grade", "--class=class", "--bank=bank", "--json");
    assert_verdicts(any, (const char *const[]){"pass", "pass", "pass", "build-error", NULL});
    put_file("hw.json", "{\"format\": 1, \"language\": \"cuda\", \"exercises\": [\"t\"]}");
    g_autoptr(Outcome) required =
        GPUQUIZ("grade", "--class=class", "--bank=bank", "--assignment=hw.json", "--json");
    assert_verdicts(required,
                    (const char *const[]){"build-error", "pass", "pass", "build-error", NULL});
    assert_contains(required->out, "must be written in CUDA");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/prose", test_prose);
    harness_add("/costs", test_costs_are_compared_in_one_language);
    harness_add("/switching", test_switching_loses_nothing);
    harness_add("/one-language", test_an_exercise_in_one_language);
    harness_add("/three-lanes", test_three_lanes_are_packed);
    harness_add("/large-cases", test_large_cases_need_no_card);
    harness_add("/near-miss", test_a_near_miss_fails);
    harness_add("/new-and-publish", test_new_and_publish);
    harness_add("/quiz-forms", test_quiz_forms_must_agree);
    harness_add("/class", test_a_class_in_both);
    return harness_run();
}
