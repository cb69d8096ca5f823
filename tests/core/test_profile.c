// The warps' counts, and all that is made of them: budgets, quizzes and `profile`.
#include "fixture.h"
#include "grade/stored_result.h"
#include "judge/occupancy.h"

// One warp, unless a test says otherwise.
#define SETTING(items, more)                                                                       \
    "'buffers': {'in': {'type': 'int', 'count': 4096, 'random': [1, 99]},"                         \
    " 'out': {'type': 'int', 'count': 4096, 'fill': 0" more "}},"                                  \
    " 'launches': [{'kernel': 'k', 'global': " items ", 'local': " items                           \
    ", 'args': ['in', 'out']}]"
#define ONE_WARP SETTING("[32]", ", 'output': true")
#define COPIES KERNEL("out[i] = in[i];")
#define PROFILE(...) GPUQUIZ("profile", "t/x", "--bank", "bank", "--file", __VA_ARGS__)

static guint64 count_at(const Outcome *outcome, const char *name)
{
    g_autofree char *route = g_strconcat("counts.", name, NULL);
    g_assert_nonnull(json_at(outcome->json, route));
    return (guint64)cJSON_GetNumberValue(json_at(outcome->json, route));
}

static Outcome *profile_of(const char *source, const char *option)
{
    put_file("k.cl", source);
    Outcome *outcome = PROFILE("k.cl", option);
    assert_status(outcome, 0);
    return outcome;
}

// Each row is what Nsight Compute read on an H100.
static void single_requests(void)
{
    static const struct {
        const char *type, *index, *active;
        guint sectors, load_conflicts, store_conflicts;
    } rows[] = {
        {"int", "i + 1", "1", 5, 0, 0},
        {"int", "0", "1", 1, 0, 0},
        {"int", "4 * i", "1", 16, 3, 3},
        {"int", "32 * i", "i < 3", 3, 2, 2},
        {"char", "32 * i", "1", 32, 7, 7},
        {"short", "3 * i", "1", 6, 1, 1},
        {"long", "i", "1", 8, 0, 0},
        {"long", "2 * i", "1", 16, 2, 2},
        {"long", "i / 16 * 32", "1", 2, 1, 0}, // pairs of lanes load together
        {"long", "32 * i", "i % 16 == 0", 2, 1, 0},
        {"int4", "i % 8 * 4 + i / 8", "1", 16, 12, 12},
        {"int4", "i / 8 * 32", "1", 4, 2, 0},
    };
    put_exercise(ONE_WARP, COPIES);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        // Lanes that share a cell store the same value in it, which is a race all the same.
        g_autofree char *source = g_strdup_printf(
            "typedef %s T;\n" KERNEL("local T part[1024]; int j = %s;\n"
                                     "if (%s) { part[j] = ((global T *)in)[j]; T v = part[j]; }"),
            rows[i].type, rows[i].index, rows[i].active);
        put_file("k.cl", source);
        g_autoptr(Outcome) outcome = PROFILE("k.cl", "--json");
        g_test_message("%s", source);
        g_assert_cmpuint(count_at(outcome, "global_load_requests"), ==, 1);
        g_assert_cmpuint(count_at(outcome, "global_load_sectors"), ==, rows[i].sectors);
        g_assert_cmpuint(count_at(outcome, "local_load_conflicts"), ==, rows[i].load_conflicts);
        g_assert_cmpuint(count_at(outcome, "local_store_conflicts"), ==, rows[i].store_conflicts);
    }
}

static void whole_kernels(void)
{
    static const struct {
        const char *source, *count;
        guint64 wanted;
    } rows[] = {
        // The same pattern costs 4 sectors at one place and 5 at the next seven.
        {KERNEL("for (int k = 0; k < 8; k++) out[i] += in[i + k];"), "global_load_sectors",
         32 + 39},
        {KERNEL("out[i] = (i & 1 ? in : out + 64)[i];"), "global_load_requests", 1},
        {KERNEL("out[i] = (i & 1 ? in : out + 64)[i];"), "global_load_sectors", 8},
        {KERNEL("local int a[32], b[32]; a[i] = b[i] = 1; barrier(CLK_LOCAL_MEM_FENCE);"
                "out[i] = (i & 1 ? a : b)[i / 2];"),
         "local_load_conflicts", 1},
        {"typedef struct { int x, y, z; } P;\n" KERNEL(
             "((global P *)out)[i] = ((global P *)in)[i];"),
         "global_store_sectors", 36},
        {KERNEL("((global int8 *)out)[i] = 1;"), "global_store_requests", 2},
        {KERNEL("out[i] = ((global int4 *)in)[i].y;"), "global_load_requests", 1},
        {KERNEL("vstore4(vload4(i, in), i, out);"), "global_load_sectors", 16},
        {KERNEL("vstore4(vload4(i, in + 1), i, out);"), "global_load_requests", 4},
        {KERNEL("atomic_add(out, i);"), "global_store_requests", 0},
        {KERNEL("int own[4] = {1, 2, 3, 4}; out[i] = own[i % 4];"), "global_load_requests", 0},
        {KERNEL("for (int k = 0; k < i % 3; k++) out[i]++;"), "branches", 3},
        {KERNEL("for (int k = 0; k < i % 3; k++) out[i]++;"), "divergent_branches", 2},
        {KERNEL("switch (i % 3) { case 0: out[i] = 1; break; case 1: out[i] = 2; }"),
         "divergent_branches", 1},
        {KERNEL("switch (i % 2) { case 0: case 1: out[i] = 2; }"), "divergent_branches", 0},
    };
    put_exercise(ONE_WARP, COPIES);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Outcome) outcome = profile_of(rows[i].source, "--json");
        g_test_message("%s", rows[i].source);
        g_assert_cmpuint(count_at(outcome, rows[i].count), ==, rows[i].wanted);
    }
}

static void lines_and_resources(void)
{
    put_exercise(SETTING("[40]", ", 'output': true"), COPIES);
    g_autoptr(Outcome) outcome =
        profile_of("int get(global int *p, int i)\n{ return p[2 * i]; }\n" KERNEL(
                       "local int spare[100]; spare[i] = 0; out[i] = get(in, i) * 0.5f + 1;"),
                   "--json");
    g_assert_cmpstr(text_at(outcome->json, "lines.0.line"), ==, "2");
    g_assert_cmpstr(text_at(outcome->json, "lines.0.counts.global_load_sectors"), ==, "10");
    g_assert_cmpstr(text_at(outcome->json, "lines.0.active_lanes"), ==, "20");
    g_assert_cmpstr(text_at(outcome->json, "worst.line"), ==, "2");
    g_assert_cmpstr(text_at(outcome->json, "reference_counts.global_load_sectors"), ==, "5");
    g_assert_cmpstr(text_at(outcome->json, "float_operations"), ==, "80");
    g_assert_cmpstr(text_at(outcome->json, "local_bytes"), ==, "400");
    g_assert_true(cJSON_IsTrue(json_at(outcome->json, "wrong_output")));
}

// Clang copies CUDA's vectors with memcpy, and only their alignment says how wide a request is.
static void in_cuda(void)
{
    put_exercise(ONE_WARP, COPIES);
    put_file("bank/kernels/t/x.cu", "__global__ void k(int *in, int *out) {}\n");
    put_file("k.cu", "__global__ void k(int *in, int *out)\n{\n"
                     "__shared__ int4 part[64]; int i = threadIdx.x;\n"
                     "part[2 * i] = ((int4 *)in)[i];\n"
                     "((int3 *)out)[i] = make_int3(1, 2, part[2 * i].x);\n}\n");
    g_autoptr(Outcome) counted = PROFILE("k.cu", "--json"), shown = PROFILE("k.cu");
    assert_status(counted, 0);
    g_assert_cmpuint(count_at(counted, "global_load_requests"), ==, 1);
    g_assert_cmpuint(count_at(counted, "local_store_conflicts"), ==, 4);
    g_assert_cmpuint(count_at(counted, "global_store_requests"), ==, 3);
    assert_contains(shown->out, "shared stores");
    assert_lacks(shown->out, "ork-group");
}

static void occupancy(void)
{
    const Card *h100 = default_card();
    g_assert_cmpuint(occupancy_on(h100, 256, 0).percent, ==, 100);
    g_assert_cmpuint(occupancy_on(h100, 32, 0).percent, ==, 50);
    g_assert_cmpint(occupancy_on(h100, 32, 0).limit, ==, LIMIT_GROUP_SIZE);
    g_assert_cmpuint(occupancy_on(h100, 256, 32768).groups, ==, 6);
    g_assert_cmpint(occupancy_on(h100, 256, 32768).limit, ==, LIMIT_LOCAL_MEMORY);
    g_assert_cmpuint(occupancy_on(card_named("T4", NULL), 256, 32768).percent, ==, 50);
}

#define AT_XY "int x = get_local_id(0), y = get_local_id(1); "
#define TILED(width)                                                                               \
    KERNEL(AT_XY "local int t[32][" width "];\nt[y][x] = in[y * 32 + x];\n"                        \
                 "barrier(CLK_LOCAL_MEM_FENCE);\nout[y * 32 + x] = t[x][y];")
#define BY_COLUMNS KERNEL(AT_XY "\nout[x * 32 + y] = in[y * 32 + x];")

static void says_what_is_slow(void)
{
    put_exercise(SETTING("[32, 32]", ", 'output': true"), TILED("33"));
    g_autoptr(Outcome) columns = profile_of(BY_COLUMNS, NULL);
    assert_contains(columns->out,
                    "Line 5: one warp's global store takes 32 sectors, where 4 would");
    assert_contains(columns->out, "sector 4   [ 1  .  .  .  .  .  .  . ]");
    assert_contains(columns->out, "Lane 0 touches out[0], and lane 1 out[32].");
    g_autoptr(Outcome) banks = profile_of(TILED("32"), NULL);
    assert_contains(banks->out, "Line 7: one warp's local load takes 32 passes, where 1 would do.");
    assert_contains(banks->out, "go down a column");
    g_autoptr(Outcome) padded = profile_of(TILED("33"), NULL);
    assert_contains(padded->out, "No sector is wasted");
    assert_lacks(padded->out, "not right");
    g_autoptr(Outcome) loop =
        profile_of(KERNEL(AT_XY "for (int k = 0; k < x; k++) out[y * 32 + x] = k;"), NULL);
    assert_contains(loop->out, "leave this loop at different times");

    g_autoptr(Outcome) costly = check_source(BY_COLUMNS, NULL);
    assert_verdict(costly, "pass");
    assert_contains(costly->out, "It has 1024 global store sectors, the reference 128.");
    g_autoptr(Outcome) equal = check_source(TILED("33"), NULL);
    assert_lacks(equal->out, "gpuquiz profile");
}

static void budgets(void)
{
    put_exercise(SETTING("[32, 32]", ", 'output': true") ", 'budget': {'global_store_sectors': 128,"
                                                         " 'local_load_conflicts': 0}",
                 TILED("33"));
    assert_judged(TILED("33"), "pass");
    g_autoptr(Outcome) columns = check_source(BY_COLUMNS, NULL),
                       banks = check_source(TILED("32"), NULL);
    assert_verdict(columns, "over-budget");
    assert_contains(columns->out, "1024 global store sectors, and the budget is 128");
    assert_verdict(banks, "over-budget");
    g_assert_cmpstr(text_at(banks->json, "results.0.findings.0.line"), ==, "7");
    assert_contains(banks->out, "pad each row");
}

static void hidden_cases_and_faults(void)
{
    put_exercise(ONE_WARP ", 'cases': [{'name': 'open'}]", COPIES);
    put_json("bank/answers/t/x.json", "{'cases': [{'name': 'secret', 'launches': [{'kernel': 'k',"
                                      " 'global': [640], 'args': ['in', 'out']}]}]}");
    g_autoptr(Outcome) plain = profile_of(COPIES, "--json");
    g_assert_cmpuint(count_at(plain, "global_load_requests"), ==, 1);
    g_autoptr(Outcome) asked = PROFILE("k.cl", "--case", "secret");
    assert_status(asked, 2);
    assert_contains(asked->err, "1 \"open\"");
    put_file("k.cl", KERNEL("out[i] = in[i - 1];"));
    g_autoptr(Outcome) stray = PROFILE("k.cl");
    assert_status(stray, 1);
    assert_contains(stray->out, "out-of-bounds");
    put_file("k.cl", KERNEL("out[i] = ;"));
    g_autoptr(Outcome) broken = PROFILE("k.cl", "--json");
    assert_status(broken, 1);
    g_assert_null(json_at(broken->json, "counts"));
}

static void quiz(void)
{
    put_json(DEFINITION,
             "{'format': 1, 'kind': 'predict', 'title': 't', 'prompt': 'How many?',"
             " 'ask': {'count': 'global_load_sectors'}, 'variants': {'step': [2, 4]},"
             " 'defines': {'STEP': 'step'}, 'misconceptions': [{'mistake': 'gaps are free',"
             " 'replace': 'STEP * i', 'with': 'i'}], " SETTING("[32]", "") "}");
    put_file("bank/kernels/t/x.cl", KERNEL("out[i] = in[STEP * i];"));
    g_autoptr(Outcome) solved = GPUQUIZ("explain", "t/x", "--bank", "bank", "--json");
    assert_status(solved, 0);
    const char *defines = text_at(solved->json, "defines");
    g_autofree char *answer = g_strdup_printf("%d", 4 * (defines[sizeof "#define STEP"] - '0'));
    g_assert_cmpstr(text_at(solved->json, "answer"), ==, answer);
    g_autoptr(Outcome) right = GPUQUIZ("answer", "t/x", answer, "--bank", "bank");
    assert_status(right, 0);
    g_autoptr(Outcome) wrong = GPUQUIZ("answer", "t/x", "4", "--bank", "bank");
    assert_status(wrong, 1);
    assert_contains(wrong->out, "gaps are free");
    g_autoptr(Outcome) drawn = GPUQUIZ("explain", "t/x", "--bank", "bank");
    assert_contains(drawn->out, "sector 0   [ 0  . ");
    g_autoptr(Outcome) exported = GPUQUIZ("export", "--bank", "bank", "t/x");
    assert_status(exported, 0);
    assert_contains(exported->out, "gaps are free");
}

// As the first release stored them.
static void older_results_lack_them(void)
{
    g_autoptr(cJSON) stored = cJSON_Parse("{\"verdict\": \"pass\", \"cases\": [{\"name\": \"a\", "
                                          "\"counts\": {\"global_loads\": 8}}]}");
    g_autoptr(Result) result = stored_result_read(stored);
    g_autoptr(cJSON) again = stored_result_write(result);
    g_assert_nonnull(json_at(again, "cases.0.counts.global_loads"));
    g_assert_null(json_at(again, "cases.0.counts.global_load_sectors"));

    put_exercise(ONE_WARP, COPIES);
    put_file("bank/kernels/t/x.cl", KERNEL(""));
    g_autoptr(Outcome) published = GPUQUIZ("publish", "--bank", "bank", "out");
    assert_status(published, 0);
    g_autofree char *text = get_file("out/results/t/x.json");
    g_autoptr(GRegex) newer =
        g_regex_new(",\\s*\"\\w*(requests|sectors|conflicts|branches)\":\\s*\\d+", 0, 0, NULL);
    g_autofree char *older = g_regex_replace_literal(newer, text, -1, 0, "", 0, NULL);
    put_file("out/results/t/x.json", older);
    put_file("k.cl", COPIES);
    g_autoptr(Outcome) shown = GPUQUIZ("profile", "t/x", "--bank", "out", "--file", "k.cl");
    assert_contains(shown->out, "without the reference's totals");
    g_autoptr(Outcome) checked =
        GPUQUIZ("check", "t/x", "--bank", "out", "--file", "k.cl", "--json");
    g_assert_nonnull(json_at(checked->json, "results.0.cases.0.reference_counts.global_loads"));
    g_assert_null(json_at(checked->json, "results.0.cases.0.reference_counts.branches"));
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/profile/single-requests", single_requests);
    harness_add("/profile/whole-kernels", whole_kernels);
    harness_add("/profile/lines-and-resources", lines_and_resources);
    harness_add("/profile/cuda", in_cuda);
    harness_add("/profile/occupancy", occupancy);
    harness_add("/profile/says-what-is-slow", says_what_is_slow);
    harness_add("/profile/budgets", budgets);
    harness_add("/profile/hidden-cases-and-faults", hidden_cases_and_faults);
    harness_add("/profile/quiz", quiz);
    harness_add("/profile/older-results", older_results_lack_them);
    return harness_run();
}
