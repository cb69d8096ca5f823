// `try`: kernels with no exercise.
#include "course.h"
#include "screen.h"
#include "suites.h"

#define SCALE(body)                                                                                \
    "kernel void scale(global const int *in, global int *out, int n)\n{\n"                         \
    "    int i = get_global_id(0);\n    " body "\n}\n"
#define GUARDED SCALE("if (i < n) out[i] = 2 * in[i];")
#define CUDA_SCALE(value)                                                                          \
    "__global__ void twice(const int *a, int *b, int count)\n{\n"                                  \
    "    extern __shared__ int own[];\n    int t = blockIdx.x * blockDim.x + threadIdx.x;\n"       \
    "    if (t < count) { own[threadIdx.x] = a[t]; b[t] = " value "; }\n}\n"

static void test_settings(void)
{
    put_file("a.cl", GUARDED);
    g_autoptr(Outcome) guessed = GPUQUIZ("try", "a.cl");
    assert_status(guessed, 0);
    assert_contains(guessed->out, "scale(in, out, 100) runs with 128 work-items");
    assert_contains(guessed->out, "out:100=unwritten");
    g_autoptr(Outcome) given = GPUQUIZ("try", "a.cl", "in=4,-5,6", "-l", "2", "--json");
    g_assert_cmpstr(text_at(given->json, "kernels.0.case.buffers.out"), ==, "8 -10 12");

    const char *const wrong[] = {"m=3", "n=x", "n:4", "in:0", "in=9..1", "in=", "b.cl", "n=1,2"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_runs(2, "try", "a.cl", wrong[i]);
    assert_runs(2, "try", "a.cl", "-g", "10", "-l", "4");
    g_autoptr(Outcome) checked = GPUQUIZ("check", "a.cl");
    assert_contains(checked->err, "gpuquiz try a.cl");
}

static void test_faults_name_their_guesses(void)
{
    put_file("a.cl", SCALE("out[i] = in[i];"));
    g_autoptr(Outcome) unguarded = GPUQUIZ("try", "a.cl", "--json");
    g_assert_cmpstr(text_at(unguarded->json, "kernels.0.verdict"), ==, "out-of-bounds");
    assert_contains(text_at(unguarded->json, "kernels.0.doubts.0"), "no fault with n=128");
    assert_runs(0, "try", "a.cl", "n=128");

    put_file("a.cl", SCALE("if (i < n) out[i] = in[i + 1];"));
    g_autoptr(Outcome) beyond = GPUQUIZ("try", "a.cl", "--json");
    assert_status(beyond, 1);
    assert_contains(text_at(beyond->json, "kernels.0.doubts.0"), "in:101");
    assert_runs(0, "try", "a.cl", "n=100", "in:101");

    g_autoptr(Outcome) all =
        GPUQUIZ("try", "a.cl", "n=2", "in=1,2", "out:2=0", "-g", "2", "-l", "2", "--json");
    assert_status(all, 1);
    g_assert_null(json_at(all->json, "kernels.0.doubts.0"));
}

static void test_shapes(void)
{
    put_file("a.cl", "typedef float real;\n"
                     "kernel void flip(global const real *a, global real *b, int w, int h) {\n"
                     "  local real t[SIDE][SIDE];\n"
                     "  int x = get_group_id(0) * SIDE + get_local_id(0), y = get_global_id(1);\n"
                     "  if (x < w && y < h) { t[get_local_id(1)][get_local_id(0)] = a[y * w + x];\n"
                     "    b[x * h + y] = t[get_local_id(1)][get_local_id(0)]; } }\n"
                     "kernel void count(global const uchar *text, global int *bins, int n)\n"
                     "{ if (get_global_id(0) < n) atomic_inc(bins + text[get_global_id(0)]); }\n"
                     "kernel void hello(void) { printf(\"hello\\n\"); }\n");
    g_autoptr(Outcome) outcome = GPUQUIZ("try", "a.cl", "-DSIDE=16", "--json");
    assert_status(outcome, 0);
    g_assert_cmpstr(text_at(outcome->json, "kernels.0.definition.launches.0.local.1"), ==, "16");
    g_assert_cmpstr(text_at(outcome->json, "kernels.0.definition.buffers.b.count"), ==, "w * h");
    g_assert_cmpstr(text_at(outcome->json, "kernels.1.definition.buffers.bins.count"), ==, "256");
    g_assert_cmpstr(text_at(outcome->json, "kernels.2.case.printed"), ==, "hello\n");
    assert_runs(1, "try", "a.cl");
}

static void test_structs_and_images(void)
{
    put_file("a.cu", "struct Ball { float3 at; int id; }; struct Step { float dt; };\n"
                     "__global__ void roll(Ball *b, Step s) { b[threadIdx.x].at.y += s.dt; }");
    g_autoptr(Outcome) rolled = GPUQUIZ("try", "a.cu", "b:1=1,2,3,4", "s=0.5");
    assert_contains(rolled->out, "{at = (1, 2.5, 3), id = 4}");
    put_file("a.cl", "kernel void copy(read_only image2d_t a, write_only image2d_t b, sampler_t s)"
                     "{ int2 p = (int2)(get_global_id(0), get_global_id(1));"
                     "  write_imageui(b, p, read_imageui(a, s, p)); }");
    g_autoptr(Outcome) copied = GPUQUIZ("try", "a.cl", "--json");
    assert_status(copied, 0);
    g_assert_cmpstr(text_at(copied->json, "kernels.0.case.buffers.b"), ==,
                    text_at(copied->json, "kernels.0.case.buffers.a"));
}

// With n = 100 a work-group of 256 would be alone, and the barrier would seem to be enough.
static void test_no_guess_hides_a_race(void)
{
    put_file("a.cl", "kernel void turn(global int *d, int n) { int i = get_global_id(0);\n"
                     "int v = i < n ? d[i] : 0; barrier(CLK_GLOBAL_MEM_FENCE);\n"
                     "if (i < n) d[n - 1 - i] = v; }");
    g_autoptr(Outcome) outcome = GPUQUIZ("try", "a.cl", "n=100");
    assert_status(outcome, 1);
    assert_contains(outcome->out, "no barrier can order");
}

static void test_against(void)
{
    put_file("a.cl", GUARDED);
    put_file("b.cu", CUDA_SCALE("own[threadIdx.x] + a[t]"));
    assert_runs(0, "try", "a.cl", "--against", "b.cu");
    assert_runs(0, "try", "b.cu", "--against", "a.cl");
    put_file("b.cu", CUDA_SCALE("a[t] + 2"));
    g_autoptr(Outcome) outcome = GPUQUIZ("try", "b.cu", "a=2,7", "--against", "a.cl");
    assert_status(outcome, 1);
    assert_contains(outcome->out, "b[1] is 9, and should be 14");
}

static void test_profile_and_trace(void)
{
    put_file("a.cl", GUARDED);
    g_autoptr(Outcome) profiled = GPUQUIZ("try", "a.cl", "n=64", "--profile", "--json");
    g_assert_cmpstr(text_at(profiled->json, "profile.counts.global_load_sectors"), ==, "8");
    g_autoptr(Outcome) traced = GPUQUIZ("try", "a.cl", "in=5,321", "--trace", "--item", "1");
    assert_status(traced, 0);
    assert_contains(traced->out, "642");
}

static void test_trace_names_its_guesses(void)
{
    put_file("a.cl", SCALE("if (i <= n) out[i] = in[i];"));
    g_autoptr(Screen) screen = screen_start(80, 24, "try a.cl --trace");
    screen_expect(screen, "guess");
    screen_expect(screen, "Enter: trace");
    screen_type(screen, "\r");
    screen_expect(screen, "(out of bounds)");
    screen_type(screen, "q");
    g_assert_cmpint(screen_finish(screen), ==, 0);
    g_assert_true(screen_is_sane(screen));
}

static void test_save(void)
{
    put_file("a.cl", GUARDED);
    put_file("b.cu", CUDA_SCALE("own[threadIdx.x] /* } */"));
    assert_runs(0, "try", "a.cl", "--save", "mine/a", "--bank", "bank");
    assert_runs(0, "try", "b.cu", "--save", "mine/b", "--bank", "bank");
    assert_runs(0, "verify", "--bank", "bank");
    assert_runs(2, "try", "a.cl", "--save", "mine/a", "--bank", "bank");
    put_file("a.cl", SCALE("out[0] = in[i % n];"));
    assert_runs(2, "try", "a.cl", "--save", "mine/racy", "--bank", "bank");
    g_assert_false(g_file_test("bank/exercises/mine/racy.json", G_FILE_TEST_EXISTS));
}

static void test_watch(void)
{
    put_file("a.cl", SCALE("out[i] = in[i];"));
    g_autoptr(Screen) screen = screen_start(80, 24, "try a.cl --watch");
    screen_expect(screen, "out-of-bounds scale in a.cl");
    put_file("a.cl", GUARDED);
    screen_expect(screen, "no faults scale in a.cl");
    screen_type(screen, "q");
    g_assert_cmpint(screen_finish(screen), ==, 0);
    g_assert_true(screen_is_sane(screen));
}

void add_try_tests(void)
{
    harness_add("/try/settings", test_settings);
    harness_add("/try/faults-name-their-guesses", test_faults_name_their_guesses);
    harness_add("/try/shapes", test_shapes);
    harness_add("/try/structs-and-images", test_structs_and_images);
    harness_add("/try/no-guess-hides-a-race", test_no_guess_hides_a_race);
    harness_add("/try/against", test_against);
    harness_add("/try/profile-and-trace", test_profile_and_trace);
    harness_add("/try/trace-names-its-guesses", test_trace_names_its_guesses);
    harness_add("/try/save", test_save);
    harness_add("/try/watch", test_watch);
}
