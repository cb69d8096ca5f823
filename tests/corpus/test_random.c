// Random kernels must give the same bits in both languages under the inspector, and on the device.
// With an NVIDIA card, this also checks the PTX that is made for it.
#include "corpus/random_kernel.h"
#include "corpus/support.h"
#include "judge/program.h"

#include <string.h>

enum { USUAL_KERNELS = 40, THOROUGH_KERNELS = 400 };

#define TYPES                                                                                      \
    "typedef signed char i8; typedef unsigned char u8; typedef short i16;\n"                       \
    "typedef unsigned short u16; typedef int i32; typedef unsigned u32; typedef long i64;\n"       \
    "typedef unsigned long u64;\n"

#define BELOW_128 "double below_128(double x) { return fabs(x) - floor(fabs(x) * 0x1p-7) * 128; }\n"

static const char *const openings[SOURCE_LANGUAGES] = {
    [SOURCE_OPENCL] = TYPES BELOW_128
    "#define WAIT() barrier(CLK_LOCAL_MEM_FENCE)\n#define POPCOUNT popcount\n#define BITS as_long\n"
    "kernel void k(global long *out) { const u32 i = get_local_id(0); local double shared[128];\n",
    [SOURCE_CUDA] = TYPES
    "__device__ " BELOW_128
    "#define WAIT __syncthreads\n#define POPCOUNT __popc\n#define BITS __double_as_longlong\n"
    "__global__ void k(long *out) { const u32 i = threadIdx.x; __shared__ double shared[128];\n"};

// Making it needs no card.
static void expect_ptx(const char *text, guint32 seed)
{
    g_autoptr(Session) session = driver_session(shared_judge()->machine->inspector);
    g_autoptr(GArray) findings = findings_new();
    const Request request = {
        .kind = REQUEST_TRANSLATE, .language = LANGUAGE_CUDA, .capability = 90};
    g_autofree char *ptx = session_translate(session, &request, text, findings);
    g_autofree char *why = findings_text(findings);
    if (ptx && strstr(ptx, ".entry k("))
        return;
    g_test_message("seed %u gives no PTX: %s", seed, why);
    g_test_fail();
}

// The first run sets `wanted`.
static void expect_same(Program *program, const Case *test, const Device *device, GBytes **wanted,
                        guint32 seed)
{
    g_autoptr(GPtrArray) starts = case_starts(test);
    g_autoptr(Run) run = program_run(program, test, test->main, starts, (Target){device});
    g_autofree char *findings = findings_text(run->findings);
    if (!*findings && !*wanted)
        *wanted = g_bytes_ref(run->buffers->pdata[0]);
    if (!*findings && g_bytes_equal(*wanted, run->buffers->pdata[0]))
        return;
    g_test_message("seed %u in %s on %s: %s", seed, program_language(program)->name,
                   device ? device->info.name : "the inspector",
                   *findings ? findings : "other values");
    g_test_fail();
}

static void run_everywhere(const Exercise *exercise, const Case *test, guint32 seed)
{
    g_autofree char *body = random_kernel_body(seed);
    g_autoptr(GBytes) wanted = NULL;
    const bool had_failed = g_test_failed();
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *text = g_strconcat(openings[language->index], body, "}\n", NULL);
        const Source source = {.text = text, .language = language};
        g_autoptr(Program) program = program_of_submission(shared_judge(), exercise, &source);
        const Device *device = program_device(program, shared_judge()->device);
        expect_same(program, test, NULL, &wanted, seed);
        if (language == CUDA_LANGUAGE && !device)
            expect_ptx(text, seed);
        // PoCL's compiler crashes on many loops with two entries in a kernel that has barriers.
        if (device && !(device_is_pocl(device) && strstr(body, "goto") && strstr(body, "WAIT")))
            expect_same(program, test, device, &wanted, seed);
    }
    if (g_test_failed() && !had_failed)
        g_test_message("%s", body);
}

static void test_all_agree(void)
{
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'code', 'title': 'Random', 'prompt': 'Agree.', 'buffers': {'out': "
        "{'type': 'long', 'count': %d, 'output': true}}, 'launches': [{'kernel': 'k', "
        "'global': [%d], 'local': [%d], 'args': ['out']}]}",
        RANDOM_ITEMS * RANDOM_VARIABLES, RANDOM_ITEMS, RANDOM_ITEMS);
    put_json("exercises/random.json", definition);
    put_file("kernels/random.cl", "");
    g_autoptr(Bank) bank = bank_open(".", NULL);
    g_autoptr(Exercise) exercise = exercise_load(bank, "random", NULL);
    g_autoptr(GPtrArray) cases = exercise_cases(exercise, &(CaseOptions){0}, NULL);
    g_test_message("on %s", shared_judge()->device->info.name);
    // The usual kernels are always the same, so that a new bug of PoCL's cannot fail a build.
    for (guint32 i = 0; i < (g_test_thorough() ? THOROUGH_KERNELS : USUAL_KERNELS); i++)
        run_everywhere(exercise, cases->pdata[0],
                       g_test_thorough() ? (guint32)g_test_rand_int() : i);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/all-agree", test_all_agree);
    return corpus_run();
}
