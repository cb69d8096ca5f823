// Labs: a submission's own plan, and scores in tiers.
#include "core/fixture.h"

#include <unistd.h>

#define RULES ", 'own_plan': {'params': ['n'], 'launches': 9, 'scratch_bytes': '12 * n'}"
#define PLAN(fields) "/* gpuquiz plan\n{" fields "}\n*/\n"
#define TMP "'buffers': {'tmp': {'type': 'int', 'count': 'n'}}, "
#define LAUNCH(kernel, args) "{'kernel': '" kernel "', 'global': 'n', 'args': [" args "]}"
#define USUAL "'launches': [" LAUNCH("k", "'in', 'out'") "]"
#define SWAPPING(pair) "'launches': [{'repeat': 1, " USUAL ", 'swap': [[" pair "]]}]"
#define BENCH "bench", "t/x", "--bank=bank", "--file=mine.cl"

// Sources are written with ' for ", as JSON is.
static const char *quoted(const char *text)
{
    g_autofree char *copy = g_strdelimit(g_strdup(text), "'", '"');
    return g_intern_string(copy);
}

static const char *result_text(const Outcome *outcome, const char *route)
{
    return text_at(json_at(outcome->json, "results.0"), route);
}

static void put_lab(const char *fields, const char *reference, const char *hidden)
{
    put_exercise(fields, quoted(reference));
    put_file("bank/kernels/t/x.cl", KERNEL(""));
    g_autofree char *answers = g_strdup_printf("{'format': 1, 'cases': [%s]}", hidden);
    put_json("bank/answers/t/x.json", answers);
}

#define ADD_TWICE(second)                                                                          \
    PLAN("'params': {'two': 2}, 'defines': {'N': 'n'}, 'buffers': {'tmp': {'type': 'int', "        \
         "'count': 'n'}, 'zero': {'type': 'int', 'count': 'n', 'fill': 0}}, 'launches': [" LAUNCH( \
             "add", "'out', 'in', 'zero'") ", {'repeat': 'two - 1', 'launches': [" second          \
                                           "], 'swap': [['out', 'tmp']]}]")                        \
    "kernel void add(global int *to, global int *a, global int *b)\n"                              \
    "{ int i = N - 1 - get_global_id(0); to[i] = a[i] + b[i]; }\n"
#define PLANNED ADD_TWICE(LAUNCH("add", "'tmp', 'in', 'out'"))

static void test_a_plan_runs(void)
{
    put_lab(DOUBLING RULES, DOUBLES, "{'params': {'n': 37}}, {'inspect': false}");
    assert_judged(quoted(PLANNED), "pass");
    assert_judged(DOUBLES, "pass");
    assert_judged(quoted(ADD_TWICE(LAUNCH("add", "'tmp', 'in', 'zero'"))), "wrong-output");
    assert_judged(quoted(ADD_TWICE(LAUNCH("add", "'tmp', 'in', 'tmp'"))), "uninitialized");
    assert_judged(quoted(ADD_TWICE(LAUNCH("add", "'in', 'in', 'out'"))), "wrong-output");
    assert_judged(quoted("/**\r\n * GPUquiz plan:\r\n * {" USUAL "}\r\n **/\r\n" DOUBLES), "pass");
    put_lab(DOUBLING RULES ", 'budget': {'global_stores': 'n'}", DOUBLES, "");
    assert_judged(quoted(PLANNED), "over-budget");
}

static void test_the_reference_has_a_plan(void)
{
    put_lab(DOUBLING RULES, PLANNED, "{'params': {'n': 37}}");
    assert_judged(DOUBLES, "pass");
    put_file("mine.cl", DOUBLES);
    g_autoptr(Outcome) bench = GPUQUIZ(BENCH);
    assert_status(bench, 0);
    g_autoptr(Outcome) published = GPUQUIZ("publish", "out", "--bank=bank");
    assert_status(published, 0);
    put_file("mine.cl", quoted(PLANNED));
    g_autoptr(Outcome) checked = GPUQUIZ("check", "t/x", "--bank=out", "--file=mine.cl", "--json");
    assert_verdict(checked, "pass");
}

// The reference leaves odd cells alone, so they must hold their start, wherever the output ends.
static void test_a_swap_keeps_the_start(void)
{
#define INTO_TMP                                                                                   \
    PLAN(TMP "'launches': [{'repeat': 1, 'launches': [" LAUNCH(                                    \
        "k", "'out', 'tmp'") "], 'swap': [['out', 'tmp']]}]")
    put_lab("'params': {'n': 8}, 'buffers': {'out': {'type': 'int', 'count': 'n', 'random': [1, 9],"
            " 'output': true}}, 'launches': [" LAUNCH("k", "'out', 'out'") "]" RULES,
            KERNEL("if (i % 2 == 0) out[i] = -in[i];"), "");
    assert_judged(quoted(INTO_TMP KERNEL("out[i] = i % 2 ? in[i] : -in[i];")), "pass");
    assert_judged(quoted(INTO_TMP KERNEL("if (i % 2 == 0) out[i] = -in[i];")), "wrong-output");
}

static void test_a_plan_cannot_overstep(void)
{
    static const char *const refusals[][2] = {
        {"'params': {'n': 1}", "is the exercise's param"},
        {"'defines': {'S': 'secret'}", "secret"},
        {"'buffers': {'out': {'type': 'int', 'count': 1}}, " USUAL, "is the exercise's buffer"},
        {"'buffers': {'t': {'type': 'int', 'count': 1, 'output': true}}, " USUAL, "unknown field"},
        {"'buffers': {'t': {'type': 'int', 'count': 1, 'file': 'a.csv'}}, " USUAL, "unknown field"},
        {"'buffers': {'t': {'type': 'int', 'count': '4 * n'}}, " USUAL, "allows 96"},
        {"'inspect': false", "unknown field"},
        {"'budget': {}", "unknown field"},
        {"'launches': [" LAUNCH("k", "'key', 'out'") "]", "known here: in, out"},
        {"'launches': [" LAUNCH("k", "'wrong', 'out'") "]", "unknown buffer"},
        {"'launches': [" LAUNCH("k", "{'reference': 'out'}, 'out'") "]", "only a checker"},
        {SWAPPING("'in', 'out'"), "`in` is an input"},
        {"'buffers': {'t': {'type': 'int', 'count': 'n', 'fill': 0}}, " SWAPPING("'t', 'out'"),
         "only with another"},
        {"'launches': [{'repeat': 10, " USUAL "}]", "limit of 9 launches"},
        {"'launches': [{'repeat': 'n / 20', " USUAL "}]", "runs in none"},
        {"'launches': [{'kernel': 'k', 'global': 2000000000}]", "too large to inspect"},
        {"'launches': [{'kernel': 'k', 'global': 2048, 'local': 2048}]", "too large for a GPU"},
        {"'launches': [" LAUNCH("k", "{'local_bytes': 50000}") "]", "a GPU allows"},
        {USUAL ",", "in the plan: "}};
    put_lab("'params': {'n': 8, 'secret': 5}, 'buffers': {'key': {'type': 'int', 'values': [5]},"
            " 'in': {'type': 'int', 'count': 'n', 'fill': 1},"
            " 'out': {'type': 'int', 'count': 'n', 'output': true}}, " USUAL RULES,
            DOUBLES, "{'params': {'n': 37}}");
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autofree char *source = g_strdup_printf("%s" PLAN("%s"), DOUBLES, quoted(refusals[i][0]));
        g_autoptr(Outcome) outcome = check_source(source, NULL);
        assert_verdict(outcome, "build-error");
        assert_contains(result_text(outcome, "findings.0.message"), refusals[i][1]);
        g_assert_cmpstr(result_text(outcome, "findings.0.line"), ==, "7");
    }
}

static void test_a_hidden_case_stays_hidden(void)
{
    put_lab(DOUBLING RULES, DOUBLES, "{'params': {'n': 7777}}");
    g_autoptr(Outcome) outcome = check_source(
        quoted(PLAN("'launches': [{'kernel': 'k', 'global': 'n', 'local': 8, 'args': ['in', "
                    "'out']}]") DOUBLES),
        NULL);
    assert_verdict(outcome, "build-error");
    assert_contains(outcome->out, "sizes of a hidden case");
    assert_lacks(outcome->out, "7777");
    assert_lacks(outcome->out, "\"line\"");
}

static void test_an_unused_plan_is_noted(void)
{
    put_lab(DOUBLING, DOUBLES, "");
    g_autoptr(Outcome) fixed = check_source(quoted(PLAN("'launches': 1") DOUBLES), NULL);
    assert_verdict(fixed, "pass");
    assert_contains(fixed->out, "plan was not used");
    put_lab(DOUBLING RULES, DOUBLES, "");
    g_autoptr(Outcome) misspelt = check_source(quoted("// plan {" USUAL "}\n" DOUBLES), NULL);
    assert_contains(misspelt->out, "own launches were used");
}

#define TIERS(more)                                                                                \
    DOUBLING ", 'points': 10, 'tiers': [{'name': 'loads', 'points': 3, 'budget': "                 \
             "{'global_loads': 'n'}}, {'name': 'stores', 'points': 2, 'after': 'loads', "          \
             "'budget': {'global_stores': 'n'}}" more "]"
#define TIMED TIERS(", {'name': 'fast', 'points': 2, 'time': 1000}")
#define LOADS_TWICE KERNEL("out[i] = in[i] + in[i];")
#define STORES_TWICE KERNEL("out[i] = 0; out[i] = 2 * in[i];")
#define GRADE(...) GPUQUIZ("grade", "--bank=bank", "--class=class", "--out=g", __VA_ARGS__)

static void assert_tiers(const char *source, const char *score, const char *loads,
                         const char *stores)
{
    g_autoptr(Outcome) outcome = check_source(source, NULL);
    g_assert_cmpstr(result_text(outcome, "score"), ==, score);
    g_assert_cmpstr(result_text(outcome, "tiers.1.state"), ==, loads);
    g_assert_cmpstr(result_text(outcome, "tiers.2.state"), ==, stores);
    assert_lacks(outcome->out, "7777");
}

static void test_tiers_add_up(void)
{
    put_lab(TIERS(""), DOUBLES, "{'params': {'n': 7777}}, {'params': {'n': 9}, 'tiers': false}");
    assert_tiers(DOUBLES, "10", "met", "met");
    assert_tiers(STORES_TWICE, "8", "met", "missed");
    assert_tiers(LOADS_TWICE, "5", "missed", "locked");
    assert_tiers(KERNEL("out[i] = in[i];"), "0", "locked", "locked");
    assert_tiers(KERNEL("out[i] = i > 99 ? in[i] + in[i] : 2 * in[i];"), "5", "missed", "locked");
    assert_tiers(KERNEL("out[i] = get_global_size(0) == 9 ? in[i] + in[i] : 2 * in[i];"), "10",
                 "met", "met");
}

static void test_tiers_are_graded(void)
{
    put_lab(TIERS("") ", 'visible_weight': 0", DOUBLES,
            "{'params': {'n': 9}}, {'params': {'n': 20}, 'weight': 3}");
    put_file("class/ann/t/x.cl", STORES_TWICE);
    put_file("class/bob/t/x.cl", KERNEL("out[i] = i < 9 ? 2 * in[i] : 0;"));
    put_file("class/cy/t/x.cl", KERNEL("out[i] = i < 8 ? 2 * in[i] : 0;"));
    put_json("hw.json", "{'format': 1, 'partial': true, 'exercises': [{'id': 't', 'points': 20}]}");
    g_autoptr(Outcome) graded = GRADE("--assignment=hw.json");
    g_autoptr(Outcome) again = GPUQUIZ("report", "g", "--junit=tests.xml");
    assert_file_contains("tests.xml", "16 global stores (at most 8)");
    assert_file_contains("g/gradebook.csv", "t/x,t/x: right,t/x: loads,t/x: stores,notes\n"
                                            "ann,,,16,20,16,10,6,0,\n"
                                            "bob,,,2.5,20,2.5,2.5,0,0,\n"
                                            "cy,,,0,20,0,0,0,0,\n");
    assert_file_contains("g/feedback/ann.txt", "16 global stores (at most 8)");
    assert_file_contains("g/feedback/cy.txt", "worth no points by themselves");
    assert_file_contains("g/class.html", "Profile in \"case 1\"");
}

static void test_progress_counts_tiers(void)
{
    put_lab(TIERS(""), DOUBLES, "");
    g_autoptr(Outcome) made = GPUQUIZ("init", "work", "--bank=bank");
    g_assert_cmpint(chdir("work"), ==, 0);
    put_file("t/x.cl", STORES_TWICE);
    g_autoptr(Outcome) partly = GPUQUIZ("check", "t/x");
    g_autoptr(Outcome) before = GPUQUIZ("progress");
    assert_contains(before->out, "1 of 1 passed, 8/10 points");
    put_file("t/x.cl", DOUBLES);
    g_autoptr(Outcome) wholly = GPUQUIZ("check", "t/x");
    g_autoptr(Outcome) after = GPUQUIZ("progress");
    assert_contains(after->out, "10/10 points");
}

static void test_progress_keeps_whole_points(void)
{
    put_lab(DOUBLING ", 'points': 0.125", DOUBLES, "");
    g_autoptr(Outcome) made = GPUQUIZ("init", "work", "--bank=bank");
    g_assert_cmpint(chdir("work"), ==, 0);
    put_file("t/x.cl", DOUBLES);
    g_autoptr(Outcome) checked = GPUQUIZ("check", "t/x");
    g_autoptr(Outcome) progress = GPUQUIZ("progress");
    assert_contains(progress->out, "0.125/0.125 points");
}

static void test_slips_in_a_plan_are_named(void)
{
    static const char *const rows[][2] = {
        {PLAN("'defines': {'STEP': '1.0 / n'}") DOUBLES, "write 2.0f"},
        {PLAN("'launches': [" LAUNCH("k", "'in', 'out', {'float': '1.0 / n'}") "]") DOUBLES,
         "write 2.0f"},
        {PLAN(TMP "'params': {}") DOUBLES, "add your own"},
        {"// gpuquiz plan\n// {'params': {}}\n" KERNEL(""), "must be in a comment"},
        {PLAN("") "#line 1 // as an editor likes it\n" KERNEL("out[i] = in[i + 1];"),
         "\"line\":\t8"}};
    put_lab(DOUBLING RULES, DOUBLES, "");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Outcome) outcome = check_source(quoted(rows[i][0]), NULL);
        assert_status(outcome, 1);
        assert_contains(outcome->out, rows[i][1]);
    }
}

static void test_time_needs_a_gpu(void)
{
    put_lab(TIMED, DOUBLES, "");
    g_autoptr(Outcome) checked = check_source(DOUBLES, "--device=cpu");
    assert_verdict(checked, "pass");
    g_assert_cmpstr(result_text(checked, "score"), ==, "8");
    g_assert_cmpstr(result_text(checked, "tiers.3.state"), ==, "unmeasured");
    put_file("class/ann/t/x.cl", STORES_TWICE);
    g_autoptr(Outcome) waiting = GRADE("--device=cpu");
    assert_status(waiting, 3);
    assert_file_contains("g/gradebook.csv", "ann,,,,10,,3,3,0,,");
    put_json("hw.json", "{'format': 1, 'timed': false, 'exercises': ['t']}");
    g_autoptr(Outcome) untimed = GRADE("--device=cpu", "--assignment=hw.json");
    assert_file_contains("g/gradebook.csv", "ann,,,7.5,10,7.5,3.75,3.75,0,\n");
    g_autoptr(Outcome) uninspected = GRADE("--device=cpu", "--outputs-only");
    assert_status(uninspected, 3);
}

// The mock poses as a GPU. The limit is so wide that no load on the machine matters.
static void test_time_on_a_gpu(void)
{
    g_autofree char *build = g_path_get_dirname(gpuquiz_path());
    g_autofree char *mock = g_build_filename(build, "tests", "core", "mock-driver.so", NULL);
    g_autofree char *vendors = g_canonicalize_filename("vendors", NULL);
    put_file("vendors/mock.icd", mock);
    put_lab(TIMED, DOUBLES, "");
    put_file("mine.cl", DOUBLES);
    g_autofree char *setting = g_strconcat("OCL_ICD_VENDORS=", vendors, NULL);
    g_autoptr(Outcome) outcome =
        run_program((const char *const[]){gpuquiz_path(), "check", "t/x", "--bank=bank",
                                          "--file=mine.cl", "--json", NULL},
                    (const char *const[]){setting, NULL});
    g_assert_cmpstr(result_text(outcome, "tiers.3.state"), ==, "met");
    g_assert_cmpstr(result_text(outcome, "score"), ==, "10");
}

static void assert_verify_says(const char *part)
{
    g_autoptr(Outcome) outcome = GPUQUIZ("verify", "--bank=bank", "--json");
    assert_status(outcome, part ? 2 : 0);
    assert_contains(outcome->out, part ? part : "t/x");
}

static void test_verify_proves_tiers(void)
{
    put_lab(TIERS(""), STORES_TWICE, "");
    assert_verify_says("the reference must meet the tier");
    put_lab(TIERS(""), DOUBLES, "");
    put_file("bank/answers/t/x.right/right--a.cl", LOADS_TWICE);
    put_file("bank/answers/t/x.right/loads--a.cl", STORES_TWICE);
    put_file("bank/answers/t/x.right/stores--a.cl", DOUBLES);
    assert_verify_says(NULL);
    put_file("bank/answers/t/x.right/loads--a.cl", DOUBLES);
    assert_verify_says("must miss the tier");
    put_file("bank/answers/t/x.right/loads--a.cl", LOADS_TWICE);
    assert_verify_says("must meet the tier");
    put_file("bank/answers/t/x.right/lods--a.cl", DOUBLES);
    assert_verify_says("there is no tier");
    put_file("bank/kernels/t/x.cl", LOADS_TWICE);
    assert_verify_says("the starter earns 5 points");
}

static void test_faulty_definitions(void)
{
    static const char *const faults[][2] = {
        {TIERS(", {'name': 'more', 'points': 6, 'time': 2}"), "are worth 11 points"},
        {TIERS(", {'name': 'loads', 'points': 1, 'time': 2}"), "an earlier tier has this name"},
        {TIERS(", {'name': 'a', 'points': 1}"), "only one of them"},
        {TIERS(", {'name': 'a', 'points': 1, 'time': 2, 'after': 'b'}"), "an earlier tier"},
        {TIERS("") ", 'cases': [{'tiers': false}]", "no visible case counts"},
        {DOUBLING ", 'visible_weight': 0", "no case has any weight"},
        {DOUBLING ", 'own_plan': {'params': ['m']}", "is not in the exercise's"},
        {DOUBLING RULES ", 'cases': [{" USUAL "}]", "launches of its own"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        put_lab(faults[i][0], DOUBLES, "");
        assert_verify_says(faults[i][1]);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/plan/runs", test_a_plan_runs);
    harness_add("/plan/of-the-reference", test_the_reference_has_a_plan);
    harness_add("/plan/a-swap-keeps-the-start", test_a_swap_keeps_the_start);
    harness_add("/plan/cannot-overstep", test_a_plan_cannot_overstep);
    harness_add("/plan/a-hidden-case-stays-hidden", test_a_hidden_case_stays_hidden);
    harness_add("/plan/unused-is-noted", test_an_unused_plan_is_noted);
    harness_add("/tiers/add-up", test_tiers_add_up);
    harness_add("/tiers/are-graded", test_tiers_are_graded);
    harness_add("/tiers/time-needs-a-gpu", test_time_needs_a_gpu);
    harness_add("/tiers/time-on-a-gpu", test_time_on_a_gpu);
    harness_add("/tiers/verify", test_verify_proves_tiers);
    harness_add("/faulty-definitions", test_faulty_definitions);
    harness_add("/progress-counts-tiers", test_progress_counts_tiers);
    harness_add("/progress-keeps-points", test_progress_keeps_whole_points);
    harness_add("/slips-in-a-plan", test_slips_in_a_plan_are_named);
    return harness_run();
}
