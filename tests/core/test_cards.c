// The CUDA back end, inside the sandbox, with a mock of NVIDIA's driver (mock_cuda.c).
#include "core/fixture.h"

#include <unistd.h>

#define WITH_LARGE_CASE                                                                            \
    DOUBLING ", 'cases': [{'name': 'small'}, {'name': 'large', 'inspect': false}]"
#define CHECK(...) GPUQUIZ("check", "t/x", "--bank=bank", "--file=mine.cu", "--json", __VA_ARGS__)

static void use_card(const char *behaviour, const char *fields)
{
    g_autofree char *build = g_path_get_dirname(gpuquiz_path());
    g_autofree char *target = g_build_filename(build, "tests", "core", "mock-cuda.so", NULL);
    g_autofree char *name = g_strconcat(behaviour, ".so", NULL);
    g_autofree char *link = g_canonicalize_filename(name, NULL);
    g_assert_cmpint(symlink(target, link), ==, 0);
    g_setenv("GPUQUIZ_CUDA_DRIVER", link, TRUE);
    put_exercise(fields, DOUBLES);
    put_file("bank/kernels/t/x.cu", CUDA_KERNEL(""));
    put_file("mine.cu", CUDA_DOUBLES);
}

static void test_a_card_runs_the_kernel(void)
{
    use_card("works", WITH_LARGE_CASE);
    g_autoptr(Outcome) devices = GPUQUIZ("devices");
    assert_contains(devices->out, "Mock card, CUDA 12.4, compute capability 8.6");
    g_autoptr(Outcome) doctor = GPUQUIZ("doctor");
    assert_contains(doctor->out, "Mock card builds and runs a kernel");
    put_file("mine.cu", "namespace hw { static " CUDA_DOUBLES "}\n");
    g_autoptr(Outcome) outcome = CHECK("--device=Mock");
    assert_verdict(outcome, "pass");
    g_assert_cmpstr(text_at(outcome->json, "results.0.cases.1.ran_on"), ==, "Mock card");
    g_autoptr(Outcome) without = CHECK("--device=cpu");
    assert_verdict(without, "pass");
    g_assert_cmpstr(text_at(without->json, "results.0.cases.1.ran_on"), ==, "the inspector");
    g_autoptr(Outcome) timed = GPUQUIZ("bench", "t/x", "--bank=bank", "--file=mine.cu");
    assert_contains(timed->out, "0.2500 ms");
}

static void test_guard_zones(void)
{
    use_card("overruns", DOUBLING);
    g_autoptr(Outcome) outcome = CHECK("--outputs-only");
    assert_verdict(outcome, "out-of-bounds");
    assert_contains(outcome->out, "wrote out[8]");
}

static void test_a_failing_card(gconstpointer behaviour)
{
    use_card(behaviour, WITH_LARGE_CASE);
    g_autoptr(Outcome) right = CHECK(NULL);
    assert_verdict(right, "pass");
    g_assert_cmpstr(text_at(right->json, "results.0.device"), ==, "the inspector");
    assert_contains(text_at(right->json, "results.0.notes.0"),
                    g_str_has_prefix(behaviour, "dies") ? "Aborted" : "CUDA_ERROR_MOCK");
    put_file("mine.cu", CUDA_KERNEL("out[i] = 3 * in[i];"));
    g_autoptr(Outcome) wrong = CHECK(NULL);
    assert_verdict(wrong, "wrong-output");
}

int main(int argc, char **argv)
{
    static const char *const faults[] = {"fails-at-load",       "dies-at-load",  "fails-at-context",
                                         "fails-at-build",      "dies-at-build", "fails-at-launch",
                                         "dies-at-launch",      "fails-at-wait", "fails-at-copy",
                                         "dies-in-real-kernels"};
    harness_init(&argc, &argv);
    harness_add("/works", test_a_card_runs_the_kernel);
    harness_add("/guards", test_guard_zones);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *path = g_strconcat("/", faults[i], NULL);
        harness_add_data(path, faults[i], test_a_failing_card);
    }
    return harness_run();
}
