// `trace`, as text, as JSON and in a terminal.
#include "course.h"
#include "screen.h"
#include "suites.h"

#include <string.h>

// The body's first line is line 4.
#define SUM(body)                                                                                  \
    "kernel void sum(global const int *in, global int *out, local int *part)\n{\n"                 \
    "    int lid = get_local_id(0), i = get_global_id(0);\n" body "}\n"
#define TREE(first_step, between)                                                                  \
    SUM("part[lid] = in[i];\n"                                                                     \
        "for (int step = " first_step "; step > 0; step /= 2) {\n" between "\n"                    \
        "    if (lid < step)\n"                                                                    \
        "        part[lid] += part[lid + step];\n"                                                 \
        "}\n"                                                                                      \
        "if (lid == 0)\n"                                                                          \
        "    out[get_group_id(0)] = part[0];\n")
#define BARRIER "barrier(CLK_LOCAL_MEM_FENCE);"

static void write_bank(const char *kernel)
{
    put_json(
        "bank/exercises/t/sum.json",
        "{'format': 1, 'kind': 'code', 'title': 'Sums', 'prompt': 'Add up each group.',"
        " 'buffers': {'in': {'type': 'int', 'values': [1, 2, 3, 4, 50, 60, 70, 80]},"
        "             'out': {'type': 'int', 'count': 2, 'output': true}},"
        " 'launches': [{'kernel': 'sum', 'global': [8], 'local': [4],"
        "               'args': ['in', 'out', {'local_bytes': 16}]}],"
        " 'cases': [{'name': 'zeros', 'buffers': {'in': {'values': [0, 0, 0, 0, 0, 0, 0, 0]}}},"
        "           {'name': 'small'}]}");
    put_json("bank/answers/t/sum.json",
             "{'explanation': 'A tree.', 'cases': [{'name': 'secret',"
             " 'buffers': {'in': {'values': [31337, 0, 0, 0, 0, 0, 0, 0]}}}]}");
    put_file("bank/kernels/t/sum.cl", SUM(""));
    put_file("bank/answers/t/sum.cl", TREE("2", BARRIER));
    put_file("mine.cl", kernel);
}

#define ARGUMENTS "trace t/sum --bank bank --file mine.cl "

// What it prints, with each run of white space as one space.
static char *trace(const char *options, int status)
{
    g_autofree char *arguments = g_strconcat(ARGUMENTS, options, NULL);
    g_autoptr(Outcome) outcome = run_in_shell("", arguments);
    assert_status(outcome, status);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    return g_regex_replace_literal(spaces, status == 2 ? outcome->err : outcome->out, -1, 0, " ", 0,
                                   NULL);
}

#define assert_traces(options, status, ...)                                                        \
    do {                                                                                           \
        g_autofree char *text_ = trace(options, status);                                           \
        for (const char *const *part_ = (const char *const[]){__VA_ARGS__, NULL}; *part_; part_++) \
            assert_contains(text_, *part_);                                                        \
    } while (0)

static void starts_at_the_wrong_cell(void)
{
    write_bank(TREE("1", BARRIER));
    assert_traces("", 0, "Case \"small\": wrong-output", "out[0] is 3, and should be 10",
                  "part[0] = 3 from lid = 0, step = 1, part[1] = 2, part[0] = 1",
                  "> 9 11 out[get_group_id(0)] = part[0]; out[0] = 3",
                  "part[0] was written by work-item 0 on line 8, at its step 6.");
    assert_traces("--item 5 --steps 2", 0, "Work-item 5: work-group 1, local id 1",
                  "part[1] = 60 from i = 5, in[5] = 60", "int lid = 1");
}

static void answers_each_question(void)
{
    write_bank(TREE("2", BARRIER));
    assert_traces("--case small --item 4 --cell 'part[1]'", 0,
                  "begins as undefined, and is written 2 times",
                  "1: work-item 5 on line 4: part[1] = 60 2: work-item 5 on line 8: part[1] = 140");
    assert_traces("--case small --cell 'part[0]' --before 5", 0, "written 1 time:");
    assert_traces("--case small --cell 'in[7]'", 0, "in[7] begins as 80, and is written 0 times.");
    assert_traces("--branch 7", 0, "round 1 of 2: warp 0 TTff", "round 2 of 2: warp 0 Tfff");
    assert_traces(
        "--case small --item 4 --barriers", 0, "barrier 1 of 2, on line 6: part[0] 50 60 70 80",
        "barrier 2 of 2, on line 6: part[0] 120* 140* 70 80", "at its end: part[0] 260* 140");
    g_autoptr(Outcome) outcome =
        run_in_shell("", ARGUMENTS "--case small --barriers --rounds 2 --json");
    g_assert_cmpstr(text_at(outcome->json, "barriers.0.memory.part.1"), ==, "6");
    assert_traces("--item 8", 2, "ids go from 0 to 7");
    assert_traces("--cell 'out[2]'", 2, "out[0] to out[1]");
    assert_traces("--steps 9-3", 2, "takes a range");
    assert_traces("--steps 99", 2, "the last step is 13");
}

static void shows_both_sides_of_a_race(void)
{
    write_bank(TREE("2", ""));
    g_autoptr(Outcome) outcome = run_in_shell("", ARGUMENTS "--json");
    static const char *const fields[][2] = {{"findings.0.verdict", "race"},
                                            {"item.global_id.0", "0"},
                                            {"item.step", "5"},
                                            {"item.steps.4.reads.2.name", "part[2]"},
                                            {"other.global_id.0", "2"},
                                            {"other.step", "2"},
                                            {"other.steps.1.writes.0.name", "part[2]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        g_assert_cmpstr(text_at(outcome->json, fields[i][0]), ==, fields[i][1]);
}

// The same two lines race within a group first.
static void starts_at_the_race_between_groups(void)
{
    write_bank(SUM("out[0] = i;\n"));
    g_autoptr(Outcome) outcome = run_in_shell("", ARGUMENTS "--json");
    assert_contains(text_at(outcome->json, "findings.0.message"), "Work-item 4 writes");
    g_assert_cmpstr(text_at(outcome->json, "item.global_id.0"), ==, "4");
}

static void takes_the_case_that_check_reports(void)
{
    static const char *const kernels[] = {SUM("if (lid == 0) out[i / 4 + in[i]] = 1;\n"),
                                          SUM("out[in[i] ? 0 : i / 4] = i;\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
        write_bank(kernels[i]);
        g_autoptr(Outcome) checked =
            GPUQUIZ("check", "t/sum", "--bank", "bank", "--file", "mine.cl");
        assert_contains(checked->out, "on the inspector\n  In the case \"small\"");
        assert_traces("", 0, "Case \"small\"");
        assert_traces("--case 1", 0, "Case \"zeros\"");
    }
}

static void names_values_as_the_source_does(void)
{
    write_bank("typedef struct { float mass; uchar tag[2]; } Body;\n"
               "void halve(uint *x) { uint old = *x;\n *x = old / 2; }\n" SUM(
                   "uint big = -2; Body body; body.mass = 0.1f; int2 pair; pair.y = -3;\n"
                   "halve(&big);\n"
                   "int unset; bool odd = !(i & 1); global const int *p = in + 2;\n"
                   "if (!odd || i > 5) return;\n"
                   "out[i + 9] = unset;\n"));
    assert_traces("--steps all", 0, "big = 4294967294", "body.mass = 0.1", "old = 4294967294",
                  "big = 2147483647", "return; the condition is false", "out[9] = (out of bounds)",
                  "Body body = {mass = 0.1, tag = {undefined, undefined}}",
                  "int2 pair = (undefined, -3)", "int unset = undefined", "bool odd = true",
                  "p = &in[2]");
    assert_traces("--item 1 --steps 2 --hex", 0, "uint big = 0xfffffffe");
}

static void starts_where_a_value_is_undefined(void)
{
    write_bank(SUM("if (lid < 3) part[lid] = in[i];\n" BARRIER "\nint total = 0;\n"
                   "for (int k = 0; k < 4; k++)\n total += part[k];\n"
                   "if (lid == 0) out[i / 4] = total;\n"));
    assert_traces("", 0, "> 12 8 total += part[k]; total = undefined", "part[3] is never written.",
                  "out[0] = undefined");
}

// In order, the last work-item is also the last to add.
static void keeps_the_schedule_that_failed(void)
{
    write_bank(SUM("if (lid == 0) atomic_xchg(part, 0);\n" BARRIER "\n"
                   "int before = atomic_add(part, in[i]);\n"
                   "if (lid == 3) out[i / 4] = before + in[i];\n"));
    assert_traces("", 0, "Case \"small\": race", "run in reverse order", "before = 0");
    assert_traces("--cell 'part[0]'", 0,
                  "2: work-item 3 on line 6: part[0] = 4 3: work-item 2 on line 6: part[0] = 7");
}

static void shows_no_hidden_case(void)
{
    write_bank(SUM("if (in[0] > 1000) out[99] = 0;\n"
                   "if (lid == 0) out[i / 4] = in[i] + in[i + 1] + in[i + 2] + in[i + 3];\n"));
    assert_runs(1, "check", "t/sum", "--bank", "bank", "--file", "mine.cl");
    g_autofree char *text = trace("", 0);
    assert_contains(text, "Case \"zeros\" The inspector finds no fault in this case.");
    assert_lacks(text, "31337");
    assert_traces("--case secret", 2, "a name or a number: 1 \"zeros\", 2 \"small\"");
    put_file("mine.cl", SUM("oops;\n"));
    assert_traces("", 1, "cannot be traced", "mine.cl:4");
}

static void reaches_any_step_of_a_long_run(void)
{
    write_bank(SUM("int total = 0;\nfor (int k = 0; k < 300000; k++) total += k & 1;\n"
                   "if (lid == 0) out[i / 4] = total;\n"));
    assert_traces("", 0, "300004 steps", "out[0] = 150000");
    assert_traces("--steps 200002", 0, "int total = 100000");
}

#define CUDA_SUM                                                                                   \
    "struct Pair { int a; unsigned b; __device__ int sum() const { return a + b; } };\n"           \
    "template <typename T> __device__ void add(T &to, T value) {\n"                                \
    "    to += value;\n}\n"                                                                        \
    "__global__ void sum(const int *in, int *out) {\n"                                             \
    "    extern __shared__ int part[];\n"                                                          \
    "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"                                         \
    "    part[threadIdx.x] = in[i];\n"                                                             \
    "    __syncthreads();\n"                                                                       \
    "    Pair pair = {part[0], 0};\n"                                                              \
    "    float3 unused = make_float3(1, 2.5f, 3);\n"                                               \
    "    int total = pair.sum();\n"                                                                \
    "    for (int k = 1; k < 4 - blockIdx.x; k++)\n"                                               \
    "        add(total, part[k]);\n"                                                               \
    "    if (threadIdx.x == 0) out[blockIdx.x] = total;\n}\n"

static void traces_cuda(void)
{
    write_bank(SUM(""));
    put_file("bank/kernels/t/sum.cu", CUDA_SUM);
    assert_traces("--file bank/kernels/t/sum.cu", 0, "Thread 0 of block 1: global id 4",
                  "part[0] = 50", "passes value = 60", "total = 110", "out[1] = 180",
                  "Pair pair = {a = 50, b = 0}", "float3 unused = {x = 1, y = 2.5, z = 3}");
    assert_traces("--file bank/kernels/t/sum.cu --barriers", 0,
                  "The shared memory of block 1 at barrier 1 of 1, on line 9: part[0] 50 60 70 80");
    assert_traces("--file bank/kernels/t/sum.cu --cell 'part[3]'", 0,
                  "thread 3 of block 1 on line 8");
}

static void press(Screen *screen, const char *keys, const char *expected)
{
    screen_type(screen, keys);
    screen_expect(screen, expected);
}

static void steps_in_a_terminal(void)
{
    write_bank(TREE("1", BARRIER));
    g_autoptr(Screen) screen = screen_start(80, 24, ARGUMENTS);
    screen_expect(screen, "step 9 of 9");
    screen_expect(screen, "read 1:part[0] = 3");
    press(screen, "1", "2:step = 1 3:part[1] = 2");
    press(screen, "3", "Work-item 1: work-group 0, local id 1");
    screen_expect(screen, "part[1] was written by work-item 1 on line 4");
    press(screen, "\033[C", "result part[2] = 3");
    press(screen, "\033[B", "result step = 1, the condition is true");
    press(screen, "\033[A", "step 2 of");
    press(screen, "u", "step 6 of 9");
    press(screen, "b", "warp 0 Tfff");
    press(screen, "\r", "step 6 of 9");
    press(screen, "m", "part[0] 1 2 3 4");
    press(screen, "\033[C", "part[0] 3* 2 3 4");
    press(screen, "\r", "step 6 of 9");
    press(screen, "w", "Global id of the work-item:");
    press(screen, "4\r", "result part[0] = 110");
    press(screen, "c", "Cell, such as out[3]:");
    press(screen, "out[1]\r", "1: work-item 4 on line 11: out[1] = 110");
    press(screen, "1", "result out[1] = 110");
    screen_resize(screen, 30, 8);
    press(screen, "f", "out[0] = 3");
    screen_type(screen, "q");
    g_assert_cmpint(screen_finish(screen), ==, 0);
    g_assert_true(screen_is_sane(screen));
}

static void opens_from_the_tutor(void)
{
    enter_work_folder();
    put_file("first/double.cl", DOUBLE_WRONG);
    g_autoptr(Screen) screen = screen_start(80, 24, "watch first/double");
    screen_expect(screen, "and save again.");
    press(screen, "d", "result out[0] = 7");
    press(screen, "q", "d:trace p:profile");
    press(screen, "p", "sectors");
    press(screen, "q", "d:trace");
    screen_type(screen, "q");
    g_assert_cmpint(screen_finish(screen), ==, 0);
}

void add_trace_tests(void)
{
    harness_add("/trace/wrong-cell", starts_at_the_wrong_cell);
    harness_add("/trace/questions", answers_each_question);
    harness_add("/trace/race-between-groups", starts_at_the_race_between_groups);
    harness_add("/trace/case-of-check", takes_the_case_that_check_reports);
    harness_add("/trace/race", shows_both_sides_of_a_race);
    harness_add("/trace/values", names_values_as_the_source_does);
    harness_add("/trace/undefined", starts_where_a_value_is_undefined);
    harness_add("/trace/schedule", keeps_the_schedule_that_failed);
    harness_add("/trace/hidden", shows_no_hidden_case);
    harness_add("/trace/long", reaches_any_step_of_a_long_run);
    harness_add("/trace/cuda", traces_cuda);
    harness_add("/trace/terminal", steps_in_a_terminal);
    harness_add("/trace/tutor", opens_from_the_tutor);
}
