// Each part of the definition format, on real kernels.
#include "core/fixture.h"
#include "run/type.h"

// One buffer and one argument of each width. A `half` needs no arithmetic to be stored.
static void test_type(gconstpointer scalar)
{
    static const char *const widths[] = {"", "2", "3", "4", "8", "16"};
    g_autoptr(GString) buffers = g_string_new("'buffers': {"), launches = g_string_new(NULL),
                       source = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autofree char *type = g_strconcat(scalar, widths[i], NULL);
        const gint64 lanes = i ? g_ascii_strtoll(widths[i], NULL, 10) : 1;
        g_string_append_printf(buffers,
                               "%s'a%zu': {'type': '%s', 'count': 2, 'formula': 'i'}, "
                               "'b%zu': {'type': '%s', 'expect': [7",
                               i ? "," : "", i, type, i, type);
        for (gint64 cell = 1; cell < 2 * lanes; cell++)
            g_string_append_printf(buffers, ",%" G_GINT64_FORMAT, cell + 7);
        g_string_append(buffers, "]}");
        g_string_append_printf(launches,
                               "%s{'kernel': 'k%zu', 'global': [2], 'args': ['a%zu', 'b%zu', "
                               "{'%s': 7}]}",
                               i ? "," : "", i, i, i, type);
        g_string_append_printf(source,
                               "kernel void k%zu(global %s *a, global %s *b, %s c)\n"
                               "{ b[get_global_id(0)] = a[get_global_id(0)] + c; }\n",
                               i, type, type, type);
    }
    g_string_append_printf(buffers, "}, 'launches': [%s]", launches->str);
    put_exercise(buffers->str, source->str);
    assert_judged(source->str, "pass");
}

#define ONE_OUTPUT(type, fields)                                                                   \
    "'buffers': {'out': {'type': '" type "', " fields "}},"                                        \
    "'launches': [{'kernel': 'k', 'global': [1], 'args': ['out']}]"
#define WRITES(type, body) "kernel void k(global " type " *out) { " body " }"

static void test_halves(void)
{
    const char *const source = WRITES("half", "vstore_half(0.1f, 0, out);");
    put_exercise(ONE_OUTPUT("half", "'expect': [0.1]"), source);
    assert_judged(source, "pass");
}

static void test_64_bits_are_exact(void)
{
    const char *const right = WRITES("ulong", "out[0] = 9007199254740993; out[1] = ~0UL;");
    put_exercise(ONE_OUTPUT("ulong", "'expect': [9007199254740993, '0xFFFFFFFFFFFFFFFF']"), right);
    assert_judged(right, "pass");
    g_autoptr(Outcome) near =
        check_source(WRITES("ulong", "out[0] = 9007199254740992; out[1] = ~0UL;"), NULL);
    assert_verdict(near, "wrong-output");
    assert_contains(near->out, "9007199254740993");
}

static void test_tolerance(void)
{
    const char *const close = WRITES("float", "out[0] = 100.9f; out[1] = NAN;");
    put_exercise(ONE_OUTPUT("float", "'expect': [100, 'nan'], 'tolerance': {'rel': 0.01}"), close);
    assert_judged(close, "pass");
    assert_judged(WRITES("float", "out[0] = 101.1f; out[1] = NAN;"), "wrong-output");
    assert_judged(WRITES("float", "out[0] = NAN; out[1] = NAN;"), "wrong-output");
}

static void test_three_dimensions_and_defines(void)
{
    const char *const source =
        WRITES("int", "out[get_global_id(2) * 4 + get_global_id(1) * 2 + get_global_id(0)] ="
                      " get_group_id(1) * STEP + get_local_id(2);");
    put_exercise("'params': {'a': 5, 'b': '2 * a'}, 'defines': {'STEP': 'b'},"
                 "'buffers': {'out': {'type': 'int', 'expect': [0, 0, 10, 10, 1, 1, 11, 11]}},"
                 "'launches': [{'kernel': 'k', 'global': [2, 2, 2], 'local': [2, 1, 2],"
                 " 'args': ['out']}]",
                 source);
    assert_judged(source, "pass");
}

static void test_repeats_swap_buffers(void)
{
    const char *const source = "kernel void k(global int *a, global int *b, int round)"
                               "{ b[0] = a[0] * 10 + round; }";
    put_exercise("'buffers': {'a': {'type': 'int', 'values': [9], 'expect': [9123]},"
                 " 'b': {'type': 'int', 'count': 1, 'scratch': true}},"
                 "'launches': [{'repeat': 3, 'index': 'r', 'swap': [['a', 'b']], 'launches':"
                 " [{'kernel': 'k', 'global': [1], 'args': ['a', 'b', {'int': 'r + 1'}]}]}]",
                 source);
    assert_judged(source, "pass");
}

static void test_images_and_samplers(void)
{
    const char *const source =
        "kernel void k(read_only image2d_t in, sampler_t edge, write_only image2d_t out) {"
        " int2 at = (int2)(get_global_id(0), get_global_id(1));"
        " write_imagei(out, at, read_imagei(in, edge, at + (int2)(1, 0))); }";
    put_exercise("'buffers': {'in': {'type': 'int', 'image': [2, 2], 'values': [1, 2, 3, 4]},"
                 " 'out': {'type': 'int', 'image': [2, 2], 'expect': [2, 2, 4, 4]}},"
                 "'launches': [{'kernel': 'k', 'global': [2, 2],"
                 " 'args': ['in', {'sampler': {'address': 'clamp_to_edge'}}, 'out']}]",
                 source);
    assert_judged(source, "pass");
}

static void test_hidden_cases_show_only_their_verdict(void)
{
    put_exercise(DOUBLING, DOUBLES);
    put_json("bank/answers/t/x.json",
             "{'cases': [{'name': 'secret', 'buffers': {'in': {'fill': 424242}}}]}");
    g_autoptr(Outcome) outcome =
        check_source(KERNEL("printf(\"%d\\n\", in[i]); out[i] = 2 * (in[i] & 255);"), NULL);
    assert_verdict(outcome, "wrong-output");
    g_assert_cmpstr(text_at(outcome->json, "results.0.cases.0.verdict"), ==, "pass");
    assert_lacks(outcome->out, "424242");
    assert_lacks(outcome->out, "848484");
}

static void test_setup_and_checker(void)
{
    put_exercise("'buffers': {'in': {'type': 'int', 'count': 1, 'from_setup': true},"
                 " 'out': {'type': 'int', 'count': 1, 'checked': true}},"
                 "'setup': [{'kernel': 'prepare', 'global': [1], 'args': ['in']}],"
                 "'launches': [{'kernel': 'k', 'global': [1], 'args': ['in', 'out']}],"
                 "'checker': {'message': 'That is no root.', 'launches':"
                 " [{'kernel': 'judge', 'global': [1], 'args': ['in', 'out', 'wrong']}]}",
                 KERNEL("out[i] = 7;"));
    put_file("bank/kernels/t/x.support.cl",
             "kernel void prepare(global int *in) { *in = 49; }\n"
             "kernel void judge(global int *in, global int *out, global int *wrong)"
             "{ *wrong = *out * *out != *in; }");
    assert_judged(KERNEL("out[i] = -in[i] / 7;"), "pass");
    g_autoptr(Outcome) outcome = check_source(KERNEL("out[i] = 8;"), NULL);
    assert_verdict(outcome, "wrong-output");
    assert_contains(outcome->out, "That is no root.");
}

static void test_tuning_stays_within_bounds(void)
{
    put_exercise("'params': {'n': 8, 'wg': 2}, 'tunable': {'wg': [2, 4]},"
                 "'buffers': {'in': {'type': 'int', 'count': 'n', 'fill': 2},"
                 " 'out': {'type': 'int', 'count': 'n', 'output': true}},"
                 "'launches': [{'kernel': 'k', 'global': ['n'], 'local': ['wg'],"
                 " 'args': ['in', 'out']}]",
                 DOUBLES);
    assert_judged("// tune wg = 4\n" KERNEL("out[i] = get_local_size(0);"), "pass");
    assert_judged("// tune wg = 8\n" DOUBLES, "build-error");
}

static void test_a_buffer_is_shown_its_own_way(void)
{
    put_exercise(ONE_OUTPUT("uint", "'expect': [255], 'show': 'hex'"),
                 WRITES("uint", "*out = 255;"));
    g_autoptr(Outcome) outcome = check_source(WRITES("uint", "*out = 254;"), NULL);
    assert_contains(outcome->out, "0x000000fe, and should be 0x000000ff");
}

static void test_a_budget_for_the_busiest_work_item(void)
{
    put_exercise(DOUBLING ", 'budget': {'accesses_per_item': 2}", DOUBLES);
    assert_judged(DOUBLES, "pass");
    g_autoptr(Outcome) serial =
        check_source(KERNEL("for (int j = 0; !i && j < 8; j++) out[j] = 2 * in[j];"), NULL);
    assert_verdict(serial, "over-budget");
    assert_contains(serial->out, "busiest work-item made 16 accesses");
}

static void test_the_seed_draws_the_inputs(void)
{
    put_exercise(DOUBLING, DOUBLES);
    static const char *const seeds[] = {"--seed=1", NULL, "--seed=18446744073709551615"};
    const char *printed[G_N_ELEMENTS(seeds)];
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        g_autoptr(Outcome) outcome = check_source(KERNEL("printf(\"%d \", in[i]);"), seeds[i]);
        printed[i] = g_intern_string(text_at(outcome->json, "results.0.cases.0.printed"));
    }
    g_assert_nonnull(printed[0]);
    g_assert_cmpstr(printed[0], ==, printed[1]);
    g_assert_cmpstr(printed[0], !=, printed[2]);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (const char *const *name = scalar_names; *name; name++) {
        g_autofree char *path = g_strconcat("/type/", *name, NULL);
        if (g_str_equal(*name, "half"))
            harness_add(path, test_halves);
        else
            harness_add_data(path, *name, test_type);
    }
    harness_add("/64-bits", test_64_bits_are_exact);
    harness_add("/tolerance", test_tolerance);
    harness_add("/three-dimensions", test_three_dimensions_and_defines);
    harness_add("/repeats", test_repeats_swap_buffers);
    harness_add("/images", test_images_and_samplers);
    harness_add("/hidden-cases", test_hidden_cases_show_only_their_verdict);
    harness_add("/setup-and-checker", test_setup_and_checker);
    harness_add("/tuning", test_tuning_stays_within_bounds);
    harness_add("/show", test_a_buffer_is_shown_its_own_way);
    harness_add("/busiest-work-item", test_a_budget_for_the_busiest_work_item);
    harness_add("/seed", test_the_seed_draws_the_inputs);
    return harness_run();
}
