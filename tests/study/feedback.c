// Feedback that a student can act on, and what it must keep back.
#include "course.h"
#include "screen.h"
#include "suites.h"

#include <string.h>

#define ADD(body)                                                                                  \
    "kernel void add(global const int *in, global int *out, global int *spare, int w)\n{\n"        \
    "    int i = get_global_id(0);\n    printf(\"saw %d\\n\", in[i]);\n    " body "\n}\n"

// The hidden case's values are 7001 and 7002.
static void write_bank(void)
{
    put_json("bank/exercises/add.json",
             "{'format': 1, 'kind': 'code', 'title': 'Add', 'prompt': 'Add one.',"
             " 'params': {'n': 6, 'wg': 2}, 'tunable': {'wg': [1, 2]},"
             " 'budget': {'global_loads': '3 * n'},"
             " 'buffers': {'in': {'type': 'int', 'count': 'n', 'formula': '10 + i'},"
             "  'out': {'type': 'int', 'count': 'n', 'width': 3, 'output': true,"
             "   'tolerance': {'abs': 2, 'outliers': 0.01}}, 'spare': {'type': 'int', 'values': "
             "[55], 'scratch': true}},"
             " 'launches': [{'kernel': 'add', 'global': ['n'], 'local': ['wg'],"
             "  'args': ['in', 'out', 'spare', {'int': 3}]}],"
             " 'cases': [{'name': 'six'}, {'name': 'sixty', 'params': {'n': 60}}]}");
    put_json("bank/answers/add.json",
             "{'format': 1, 'explanation': 'It reads once.', 'cases': [{'name': 'secret',"
             " 'params': {'n': 2}, 'buffers': {'in': {'values': [7001, 7002]}}}]}");
    put_file("bank/kernels/add.cl", ADD(""));
    put_file("bank/answers/add.cl", ADD("out[i] = in[i] + 1;"));
    put_file("small/add.cl", ADD("out[i] = in[i] % 1000 + 1;"));
    put_file("wrong.cl", "// tune wg = 1\n" ADD("out[i] = in[i] + (i % 6 == 4 ? 9 : 1);"));
}

static void test_hidden_case(void)
{
    write_bank();
    g_autoptr(Outcome) closed = GPUQUIZ("check", "small/add.cl", "--bank", "bank", "--json");
    assert_status(closed, 1);
    assert_lacks(closed->out, "700");
    assert_lacks(closed->out, "launches");

    put_json("bank/course.json", "{'format': 1, 'order': [], 'show_hidden_cases': true}");
    g_autoptr(Outcome) open = GPUQUIZ("check", "small/add.cl", "--bank", "bank");
    assert_contains(open->out, "In the hidden case \"secret\"");
    assert_contains(open->out, "runs with 2 work-items");
    assert_contains(open->out, "in = 7001 7002");
    assert_contains(open->out, "saw 7002");

    g_autoptr(Outcome) passed =
        GPUQUIZ("check", "add", "--file", "bank/answers/add.cl", "--bank", "bank", "--json");
    assert_status(passed, 0);
    assert_lacks(passed->out, "saw 700");
    g_autoptr(Outcome) ran =
        GPUQUIZ("run", "small/add.cl", "--bank", "bank", "--expected", "--json");
    assert_lacks(ran->out, "700");
    assert_lacks(ran->out, "secret");
    for (const char *const *command = (const char *[]){"run", "profile", "trace", NULL}; *command;
         command++) {
        g_autoptr(Outcome) unnamed = GPUQUIZ(*command, "small/add.cl", "--bank", "bank");
        assert_lacks(unnamed->out, "7001");
        assert_lacks(unnamed->out, "secret");
        assert_runs(2, *command, "small/add.cl", "--bank", "bank", "--case", "secret");
        assert_runs(2, *command, "small/add.cl", "--bank", "bank", "--case", "3");
        g_autoptr(Outcome) second =
            GPUQUIZ(*command, "small/add.cl", "--bank", "bank", "--case", "2");
        assert_contains(second->out, "sixty");
    }
}

// It fails only where there are several work-groups, which is a hidden case.
static void test_stock_hidden_case(void)
{
    put_file("ada/basics/scale-add.cl",
             "kernel void scale_add(global const int *a, global const int *b, global int *o, int k)"
             "{ size_t j = get_local_id(0); o[j] = b[j] + a[j] * k; }");
    g_autoptr(Outcome) checked = GPUQUIZ("check", "ada/basics/scale-add.cl");
    assert_contains(checked->out, "runs with 300 work-items, 150 to a group");
    assert_contains(checked->out, "out[150] was never written");

    put_json("hw.json", "{'format': 1, 'exercises': ['basics/scale-add']}");
    g_autoptr(Outcome) graded = GPUQUIZ("grade", "ada", "--assignment", "hw.json", "--out", "out");
    assert_contains(graded->out, "A hidden case gave this verdict");
    assert_lacks(graded->out, "out[150]");
    g_autoptr(Outcome) search =
        run_program((const char *const[]){"/bin/grep", "-r", "never written", "out", NULL}, NULL);
    assert_status(search, 1);
}

static void test_launch_and_values(void)
{
    write_bank();
    g_autoptr(Outcome) tuned = GPUQUIZ("check", "add", "--file", "wrong.cl", "--bank", "bank");
    assert_contains(tuned->out,
                    "add(in, out, spare, 3) runs with 6 work-items in work-groups of 1");

    put_file("take-a-ticket.cl",
             "kernel void reserve(global const int *l, global int *s, global int *u, int n)"
             "{ if (get_global_id(0) < n) { s[get_global_id(0)] = 41; atomic_add(u, "
             "l[get_global_id(0)]); } }");
    g_autoptr(Outcome) checked = GPUQUIZ("check", "take-a-ticket.cl");
    assert_contains(checked->out, "your start = 41 41 41");
    assert_contains(checked->out, "input length = 3 0 2");
}

static void test_run(void)
{
    write_bank();
    g_autoptr(Outcome) rows =
        GPUQUIZ("run", "add", "--file", "wrong.cl", "--bank", "bank", "--case", "six");
    assert_contains(rows->out, "row 0      11 12 13\n    row 1      14 23 16\n");
    assert_lacks(rows->out, "sixty");
    assert_lacks(rows->out, "spare");
    g_autoptr(Outcome) beside =
        GPUQUIZ("run", "add", "--file", "wrong.cl", "--bank", "bank", "--case", "1", "--expected");
    assert_contains(beside->out, "row 1      14  23* 16\n    expected   14  15  16\n");
    assert_contains(beside->out, "spare");
}

static void test_typed_verdict(void)
{
    put_json("bank/exercises/q.json",
             "{'format': 1, 'kind': 'predict', 'title': 't', 'prompt': 'p', 'ask': 'o',"
             " 'choices': ['1', {'outcome': 'out-of-bounds'}],"
             " 'buffers': {'o': {'type': 'int', 'values': [0]}},"
             " 'launches': [{'kernel': 'k', 'global': [1], 'args': ['o']}]}");
    put_file("bank/kernels/q.cl", "kernel void k(global int *o) { o[1] = 1; }");
    assert_runs(0, "answer", "q", "out-of-bounds", "--bank", "bank");
    assert_runs(0, "answer", "q", "Out of bounds", "--bank", "bank");
    assert_runs(1, "answer", "q", "uninitialised", "--bank", "bank");
}

static void test_show(void)
{
    write_bank();
    g_autoptr(Outcome) shown = GPUQUIZ("show", "add", "--bank", "bank");
    assert_contains(shown->out, "in \"sixty\": global loads 180");
    assert_contains(shown->out, "`out` may be off by 2, except in 1% of its cells");
    assert_contains(shown->out, "wg from 1 to 2");
    assert_lacks(shown->out, "secret");
    g_autoptr(Outcome) json = GPUQUIZ("show", "add", "--bank", "bank", "--json");
    g_assert_cmpstr(text_at(json->json, "cases.0.budget.global_loads"), ==, "18");
    g_assert_null(json_at(json->json, "cases.2"));
    g_autoptr(Outcome) explained = GPUQUIZ("explain", "add", "--bank", "bank");
    assert_contains(explained->out, "About the reference solution\nIt reads once.");
}

static char *advice_for(const char *id, const char *source)
{
    put_file("mine.cl", source);
    g_autoptr(Outcome) outcome = GPUQUIZ("check", id, "--file", "mine.cl", "--json");
    assert_status(outcome, 1);
    return g_strdup(text_at(outcome->json, "results.0.findings.0.advice"));
}

static void test_advice(void)
{
    g_autofree char *across = advice_for(
        "reverse-in-place", "kernel void reverse(global int *d, int n)"
                            "{ int k = get_global_id(0); if (k < n) d[n - k - 1] = d[k]; }");
    assert_contains(across, "no barrier can order");

    // Each group races within itself before the second one starts.
    write_bank();
    put_file("mine.cl", ADD("spare[0] = spare[0] + i; out[i] = in[i] + 1;"));
    g_autoptr(Outcome) both = GPUQUIZ("check", "add", "--file", "mine.cl", "--bank", "bank");
    assert_contains(both->out, "no barrier can order");
    put_file("mine.cl", ADD("local int t[2]; t[i % 2] = i; barrier(CLK_LOCAL_MEM_FENCE);\n"
                            "t[i % 2] = t[1 - i % 2]; out[i] = in[i] + 1;"));
    g_autoptr(Outcome) within = GPUQUIZ("check", "add", "--file", "mine.cl", "--bank", "bank");
    assert_contains(within->out, "Read into a variable");
    assert_lacks(within->out, "loop");

    g_autofree char *cast = advice_for(
        "float-add", "kernel void add_to_buckets(global const float *v, global const int *b,"
                     " global float *f, int n) { global int *t = (global int *)f; int k = "
                     "get_global_id(0), was; if (k >= n) return;"
                     " do was = t[b[k]];"
                     " while (atomic_cmpxchg(t + b[k], was, (int)(was + v[k])) != was); }");
    assert_contains(cast, "as_uint");
}

#define CUDA_SUM(next)                                                                             \
    "__global__ void sum(const float *v, float *total) { unsigned was, *bits = (unsigned *)total;" \
    " do was = atomicAdd(bits, 0); while (atomicCAS(bits, was, " next ") != was); }"

static void test_cuda_advice(void)
{
    put_file("right.cu", CUDA_SUM("__float_as_uint(__uint_as_float(was) + v[threadIdx.x])"));
    assert_runs(0, "try", "right.cu", "-l", "4", "--save", "sum", "--bank", "bank");
    put_file("sum.cu", CUDA_SUM("(unsigned)(was + v[threadIdx.x])"));
    g_autoptr(Outcome) outcome = GPUQUIZ("check", "sum.cu", "--bank", "bank");
    assert_contains(outcome->out, "sum<<<1, 4>>>(v, total)");
    assert_contains(outcome->out, "__float_as_uint");
}

static void test_repeated_error(void)
{
    write_bank();
    put_file("mine.cl", ADD("out[j] = 1;\nout[j] += in[j];"));
    g_autoptr(Outcome) outcome =
        GPUQUIZ("check", "add", "--file", "mine.cl", "--bank", "bank", "--json");
    assert_contains(text_at(outcome->json, "results.0.findings.0.message"), "'j'");
    g_assert_null(json_at(outcome->json, "results.0.findings.1"));
}

static void assert_in_view(const Screen *screen, const char *part)
{
    g_autofree char *text = screen_text(screen);
    const char *start = text + strlen(text);
    for (int rows = 0; start > text && rows < 24; start--)
        rows += start[-1] == '\n';
    assert_contains(start, part);
}

static void test_small_screen(void)
{
    write_bank();
    put_file("mine.cl", ADD("out[i] = i > 5 ? 0 : in[i] + 1;"));
    g_autoptr(Screen) checked = screen_start(80, 24, "check add --file mine.cl --bank bank");
    screen_expect(checked, "saw 69");
    g_assert_cmpint(screen_finish(checked), ==, 1);
    assert_in_view(checked, "wrong-output  add");
    assert_in_view(checked, "out[6] (row 2, column 0) is 0");

    g_autoptr(Screen) watched = screen_start(80, 24, "watch add --file mine.cl --bank bank");
    screen_expect(watched, "wrong-output add");
    screen_expect(watched, "more below");
    screen_type(watched, "\033[B\033[B");
    screen_expect(watched, "2 more above");
    screen_expect(watched, "q:quit");
    assert_in_view(watched, "wrong-output  add");
    assert_in_view(watched, "out[6] (row 2, column 0) is 0");
}

static void test_miscounted_answer(void)
{
    enter_work_folder();
    g_autoptr(Outcome) refused = GPUQUIZ("answer", "minus", "1", "2");
    assert_status(refused, 2);
    assert_contains(refused->err, "has 1 value;");
    g_assert_cmpstr(standing_of("second/minus"), ==, "new");

    g_autoptr(Outcome) shown = GPUQUIZ("show", "minus");
    g_autofree char *typing = g_strdup_printf("printf '1 2\\n%d\\n' |", difference_in(shown->out));
    g_autoptr(Outcome) round = run_in_shell(typing, "quiz second");
    assert_contains(round->out, "Not counted");
    assert_contains(round->out, "1 of 1 right at the first try");
}

void add_feedback_tests(void)
{
    harness_add("/feedback/hidden-case", test_hidden_case);
    harness_add("/feedback/stock-hidden-case", test_stock_hidden_case);
    harness_add("/feedback/launch-and-values", test_launch_and_values);
    harness_add("/feedback/run", test_run);
    harness_add("/feedback/show", test_show);
    harness_add("/feedback/typed-verdict", test_typed_verdict);
    harness_add("/feedback/advice", test_advice);
    harness_add("/feedback/cuda-advice", test_cuda_advice);
    harness_add("/feedback/repeated-error", test_repeated_error);
    harness_add("/feedback/small-screen", test_small_screen);
    harness_add("/feedback/miscounted-answer", test_miscounted_answer);
}
