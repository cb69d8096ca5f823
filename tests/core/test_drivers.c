// Drivers other than PoCL, inside the sandbox: a mock of a GPU's (mock_driver.c), and Mesa's
// rusticl.
#include "core/fixture.h"
#include "core/processes.h"

#include <glob.h>
#include <unistd.h>

static void use_driver(const char *library)
{
    put_file("vendors/other.icd", library);
    g_autofree char *pocl = get_file(POCL_ICD), *vendors = g_canonicalize_filename("vendors", NULL);
    put_file("vendors/pocl.icd", pocl);
    g_setenv("OCL_ICD_VENDORS", vendors, TRUE);
    put_exercise(DOUBLING, DOUBLES);
    put_file("mine.cl", DOUBLES);
}

static void use_mock(const char *behaviour)
{
    g_autofree char *build = g_path_get_dirname(gpuquiz_path());
    g_autofree char *target = g_build_filename(build, "tests", "core", "mock-driver.so", NULL);
    g_autofree char *name = g_strconcat(behaviour, ".so", NULL);
    g_autofree char *link = g_canonicalize_filename(name, NULL);
    g_mkdir_with_parents("real-kernels", 0700);
    g_assert_cmpint(symlink(target, link), ==, 0);
    use_driver(link);
}

#define CHECK(...) GPUQUIZ("check", "t/x", "--bank=bank", "--file=mine.cl", "--json", __VA_ARGS__)

static void test_a_driver_like_amds(void)
{
    use_mock("works");
    g_autoptr(Outcome) outcome = CHECK("--device=gpu");
    assert_verdict(outcome, "pass");
    assert_contains(outcome->out, "Mock GPU");
}

static void test_a_class_with_spare_children(void)
{
    use_own_servers("0");
    use_mock("works");
    for (int factor = 1; factor <= 5; factor++) {
        g_autofree char *path = g_strdup_printf("class/s%d/t/x.cl", factor);
        g_autofree char *source = g_strdup_printf(KERNEL("out[i] = 2 * in[i] + 0 * %d;"), factor);
        put_file(path, source);
    }
    g_autoptr(Outcome) outcome =
        GPUQUIZ("grade", "--class=class", "--bank=bank", "--device=gpu", "--json");
    assert_status(outcome, 0);
    for (int i = 0; i < 5; i++) {
        g_autofree char *route = g_strdup_printf("submissions.%d.results.0.verdict", i);
        g_assert_cmpstr(text_at(outcome->json, route), ==, "pass");
    }
    assert_nothing_is_left();
}

typedef struct {
    const char *behaviour, *cause;
} Fault;

static const Fault faults[] = {
    {"fails-at-load", "found no device"},
    {"dies-at-load", "Aborted"},
    {"fails-at-context", "clCreateContext"},
    {"dies-at-context", "Aborted"},
    {"fails-at-build", "CL_BUILD_PROGRAM_FAILURE"},
    {"dies-at-build", "Aborted"},
    {"fails-at-launch", "clEnqueueNDRangeKernel"},
    {"dies-at-launch", "Aborted"},
    {"fails-at-wait", "CL_OUT_OF_RESOURCES"},
    {"real-kernels/fails-at-wait", "CL_OUT_OF_RESOURCES"},
    {"real-kernels/dies-at-launch", "Aborted"},
};

static void test_a_failing_gpu(gconstpointer data)
{
    const Fault *fault = data;
    use_mock(fault->behaviour);
    g_autoptr(Outcome) doctor = GPUQUIZ("doctor");
    assert_status(doctor, 0);
    const bool fails_always = !g_str_has_prefix(fault->behaviour, "real-kernels/");
    if (fails_always)
        assert_contains(doctor->out, fault->cause);
    g_autoptr(Outcome) outcome = CHECK(NULL);
    assert_verdict(outcome, "pass");
    assert_contains(text_at(outcome->json, "results.0.device"), "PoCL");
    assert_contains(outcome->out, fault->cause);
    if (!fails_always) // a crash in a case that was not inspected may then be the kernel's
        return;
    put_exercise(DOUBLING ", 'cases': [{'name': 'small'}, {'name': 'large', 'inspect': false}]",
                 DOUBLES);
    g_autoptr(Outcome) right = CHECK(NULL);
    assert_verdict(right, "pass");
    assert_contains(text_at(right->json, "results.0.device"), "PoCL");
    assert_contains(text_at(right->json, "results.0.notes.0"), fault->cause);
    g_autoptr(Outcome) named = CHECK("--device=gpu");
    assert_status(named, 3);
}

static void test_a_missing_library(void)
{
    use_driver("/nowhere/libgone.so");
    g_autoptr(Outcome) doctor = GPUQUIZ("doctor");
    assert_status(doctor, 0);
    assert_contains(doctor->out, "cannot open shared object file");
    g_autoptr(Outcome) named = CHECK("--device=gpu");
    assert_status(named, 3);
    assert_contains(named->err, "cannot open shared object file");
}

// PoCL cannot compile NVIDIA's instructions, so a pass shows that they were not used.
static void test_warp_instructions_need_capability_7(void)
{
    const char *const source = "#include \"warp.h\"\n" KERNEL(
        "WARP_BEGIN; out[i] = warp_any(warp_active(), 1) ? 2 * in[i] : 0;");
    use_mock("capability-6");
    put_file("mine.cl", source);
    g_autoptr(Outcome) old = CHECK("--device=gpu");
    assert_verdict(old, "pass");
    use_mock("capability-7");
    put_file("mine.cl", source);
    g_autoptr(Outcome) recent = CHECK("--device=gpu");
    assert_contains(recent->out, "asm");
}

static void test_rusticl(void)
{
    glob_t found = {0};
    const bool is_installed = glob("/usr/lib/*/libRusticlOpenCL.so.1", 0, NULL, &found) == 0;
    globfree(&found);
    if (!is_installed) {
        g_test_skip("mesa-opencl-icd is not installed");
        return;
    }
    use_driver("libRusticlOpenCL.so.1");
    g_autoptr(Outcome) disabled = CHECK(NULL);
    assert_verdict(disabled, "pass");
    assert_lacks(disabled->out, "offers no device");
    g_setenv("RUSTICL_ENABLE", "llvmpipe", TRUE);
    g_setenv("LP_CL", "1", TRUE); // the same for Mesa 22
    g_autoptr(Outcome) named = CHECK("--device=llvmpipe");
    assert_verdict(named, "pass");
    assert_contains(named->out, "llvmpipe");
    g_autoptr(Outcome) usual = CHECK(NULL);
    assert_verdict(usual, "pass");
    assert_lacks(usual->out, "llvmpipe");
    // Mesa 22 takes infinity times 0 for 0.
    g_autoptr(Outcome) quiz =
        GPUQUIZ("verify", "floats/nan-claims", "--bank", source_path("."), "--device=llvmpipe");
    assert_status(quiz, 0);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/like-amd", test_a_driver_like_amds);
    harness_add("/spare-children", test_a_class_with_spare_children);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *path = g_strconcat("/", faults[i].behaviour, NULL);
        harness_add_data(path, &faults[i], test_a_failing_gpu);
    }
    harness_add("/missing-library", test_a_missing_library);
    harness_add("/capability", test_warp_instructions_need_capability_7);
    harness_add("/rusticl", test_rusticl);
    return harness_run();
}
