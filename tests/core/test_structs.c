// Structs and floats in definitions: laid out as the compiler does, and judged field by field.
#include "bank/expression.h"
#include "core/fixture.h"

#define PARTICLE "typedef struct { char tag; float3 place; short id; double mass; } Particle;\n"
#define PARTICLE_FIELDS                                                                            \
    "'structs': {'Particle': {'tag': 'char', 'place': 'float3', 'id': 'short', 'mass': "           \
    "'double'}}, "
#define MOVES(body)                                                                                \
    PARTICLE "kernel void k(global const Particle *in, global Particle *out, Particle step)\n{\n"  \
             "    int i = get_global_id(0);\n" body "\n}\n"
#define MOVES_RIGHT MOVES("Particle p = in[i]; p.place += step.place; p.id += step.id; out[i] = p;")

static void put_particles(void)
{
    put_exercise(
        PARTICLE_FIELDS
        "'params': {'dx': 0.25}, 'buffers': {"
        "'in': {'type': 'Particle', 'count': 4, 'fields': {'tag': {'fill': 7}, 'id': {'formula': "
        "'10 * i'},"
        " 'place': {'formula': 'i * 0.5'}, 'mass': {'random': [1, 2]}}},"
        "'out': {'type': 'Particle', 'count': 4, 'output': true, 'tolerance': {'abs': 2}}},"
        "'launches': [{'kernel': 'k', 'global': [4], 'args': ['in', 'out',"
        " {'Particle': {'tag': 0, 'place': ['dx', 0, 0], 'id': 1, 'mass': 0}}]}]",
        MOVES_RIGHT);
}

static void test_padding_is_never_judged(void)
{
    put_particles();
    assert_judged(MOVES_RIGHT, "pass");
    assert_judged(MOVES("Particle p; p.tag = in[i].tag; p.place = in[i].place + step.place;"
                        "p.id = in[i].id + 1; p.mass = in[i].mass; out[i] = p;"),
                  "pass");
    assert_judged(MOVES("out[i] = in[i]; out[i].id++; ((global char *)(out + i))[1] = 99;"),
                  "pass");
}

static void test_faults_name_the_field(void)
{
    put_particles();
    // The tolerance is for the floats alone.
    g_autoptr(Outcome) wrong = check_source(MOVES("out[i] = in[i];"), NULL);
    assert_verdict(wrong, "wrong-output");
    assert_contains(wrong->out, "out[2].id is 20, and should be 21");
    g_autoptr(Outcome) unwritten = check_source(
        MOVES("out[i].tag = 7; out[i].place = in[i].place; out[i].id = in[i].id + 1;"), NULL);
    assert_contains(unwritten->out, "out[0].mass was never written");
    g_autoptr(Outcome) unset = check_source(
        MOVES("Particle p; p.tag = 7; p.place = in[i].place; p.id = in[i].id + 1; out[i] = p;"),
        NULL);
    assert_verdict(unset, "uninitialized");
    assert_contains(unset->out, "out[0].mass");
    g_autoptr(Outcome) run =
        GPUQUIZ("run", "t/x", "--bank", "bank", "--file", "bank/answers/t/x.cl", "--json");
    assert_contains(run->out, "{tag = 7, place = (1.75, 2, 2.5), id = 11, mass = 1.");
}

static void test_other_struct_is_refused_as_an_argument(void)
{
    put_particles();
    assert_judged("typedef struct { char tag; float place[3]; short id; double mass; } P;\n"
                  "kernel void k(global const P *in, global P *out, P step) {}\n",
                  "build-error");
}

static void test_other_struct_is_named_as_the_cause(void)
{
    static const char *const rows[][3] = {
        {"char tag; float3 place; double mass; short id;", "build-error",
         "`mass` in another place"},
        {"char tag; float3 place; int id; double mass;", "build-error", "has no short where"},
        {"char tag; float3 place; short id; double mass, more;", "build-error", "takes 64 bytes"},
        {"char tag; float4 place; short id, pad; double mass;", "wrong-output", "out[0].id"},
        {"uchar t; float3 p; short id; double m;", "wrong-output", "out[0].id"}};
    put_particles();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *source = g_strdup_printf(
            PARTICLE
            "typedef struct { %s } Own;\n"
            "kernel void k(global const Particle *in, global Own *out, Particle step)\n"
            "{ int i = get_global_id(0); out[i].id = 0; ((global Particle *)out)[i] = in[i]; }",
            rows[i][0]);
        g_autoptr(Outcome) outcome = check_source(source, NULL);
        assert_verdict(outcome, rows[i][1]);
        assert_contains(outcome->out, rows[i][2]);
    }
}

static void test_nested_structs_lie_as_the_compiler_lays_them(void)
{
    static const char source[] =
        "typedef struct { uchar a; int2 b; uchar c; } Inner;\n"
        "typedef struct { uchar3 x; Inner pair[2]; short y[3]; long4 z; } Outer;\n"
        "kernel void k(global Outer *o) { o += get_global_id(0); o->x = (uchar3)(1, 2, 3);\n"
        "for (int i = 0; i < 2; i++) o->pair[i] = (Inner){4 + i, (int2)(6, 7), 8};\n"
        "for (int i = 0; i < 3; i++) o->y[i] = 9 + i;\n o->z = 12; }\n";
#define OUTER "1, 2, 3, 4, 6, 7, 8, 5, 6, 7, 8, 9, 10, 11, 12, 12, 12, 12"
    put_exercise("'structs': {'Inner': {'a': 'uchar', 'b': 'int2', 'c': 'uchar'},"
                 " 'Outer': {'x': 'uchar3', 'pair': 'Inner[2]', 'y': 'short[3]', 'z': 'long4'}},"
                 "'buffers': {'o': {'type': 'Outer', 'expect': [" OUTER ", " OUTER "]}},"
                 "'launches': [{'kernel': 'k', 'global': [2], 'args': ['o']}]",
                 source);
    assert_judged(source, "pass");
}

static void test_cuda_packs_three_lanes(void)
{
    StructLayout layout = {"S"};
    struct_add_member(&layout, "tag", (Type){NUMBER_SIGNED, 1, 1}, 0);
    struct_add_member(&layout, "place", (Type){NUMBER_FLOAT, 4, 3}, 0);
    struct_add_member(&layout, "wide", (Type){NUMBER_FLOAT, 8, 4}, 0);
    Type type = struct_type(&layout);
    g_assert_cmpuint(cell_offset(type, 1), ==, 16);
    g_assert_cmpuint(type_size(type), ==, 64);
    type.abi = ABI_CUDA;
    g_assert_cmpuint(cell_offset(type, 1), ==, 4);
    g_assert_cmpuint(cell_offset(type, 4), ==, 16);
    g_assert_cmpuint(type_size(type), ==, 48);
}

static void test_fill_is_shown_once(void)
{
    put_json(DEFINITION, "{'format': 1, 'kind': 'predict', 'title': 't', 'prompt': 'p', 'ask': 'o',"
                         "'structs': {'S': {'id': 'int', 'at': 'float2'}},"
                         "'buffers': {'o': {'type': 'S', 'count': 4, 'fill': 7}},"
                         "'launches': [{'kernel': 'k', 'global': [1], 'args': ['o']}]}");
    put_file("bank/kernels/t/x.cl", "typedef struct { int id; float2 at; } S;\n"
                                    "kernel void k(global S *o) { o->id = 1; }\n");
    g_autoptr(Outcome) shown = GPUQUIZ("show", "t/x", "--bank", "bank");
    assert_contains(shown->out, "S o[4] = all {id = 7, at = (7, 7)}\n");
}

static void test_quiz_is_answered_by_field(void)
{
    put_json(DEFINITION, "{'format': 1, 'kind': 'predict', 'title': 't', 'prompt': 'p', 'ask': 'o',"
                         "'structs': {'S': {'id': 'int', 'at': 'float2'}},"
                         "'buffers': {'o': {'type': 'S', 'values': [{'at': [0.5, 1], 'id': 3}]}},"
                         "'launches': [{'kernel': 'k', 'global': [1], 'args': ['o']}]}");
    put_file("bank/kernels/t/x.cl", "typedef struct { int id; float2 at; } S;\n"
                                    "kernel void k(global S *o) { o->at *= o->id; }\n");
    g_autoptr(Outcome) shown = GPUQUIZ("show", "t/x", "--bank", "bank");
    assert_contains(shown->out, "S o[1] = {id = 3, at = (0.5, 1)}");
    static const struct {
        const char *typed;
        int status;
    } answers[] = {
        {"{id = 3, at = (1.5, 3)}", 0}, {"3 1.5 3", 0}, {".id=3 at: 1.5,3", 0}, {"3 1.5 2", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_autoptr(Outcome) outcome = GPUQUIZ("answer", "t/x", answers[i].typed, "--bank", "bank");
        assert_status(outcome, answers[i].status);
    }
}

static void test_floats_in_expressions(void)
{
    // The first five meant this in release 0.1.0 too.
    static const char *const rows[][2] = {{"7 / 2", "3"},
                                          {"7 / 2.0", "3"},
                                          {"1e3 / 7", "142"},
                                          {"0x1e-3", "27"},
                                          {"n / 4", "1"},
                                          {"7 / 2.0f", "3.5"},
                                          {"float(n) / 4", "1.5"},
                                          {"0.5 + 7 / 2.0", "4"},
                                          {"0.5 + 7 / 2", "3.5"},
                                          {"2e-3 * 1e+3", "2"},
                                          {"floor(dt * 26) / 4", "1"},
                                          {"pow(2, -1) - .25", "0.25"},
                                          {"abs(-dt) + abs(-3)", "3.25"},
                                          {"round(sin(pi / 2)) << 2", "4"},
                                          {"min(dt, 1)", "0.25"},
                                          {"dt << 1", NULL},
                                          {"sqrt(-1)", NULL},
                                          {"dt / 0", NULL},
                                          {"exp(1000)", NULL},
                                          {"1.5.2", NULL}};
    g_autoptr(GHashTable) params = params_new();
    params_set(params, "n", 6);
    params_set_number(params, "dt", (Number){.real = 0.25, .is_float = true});
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Number number = {0};
        g_autofree char *text =
            expression_number(rows[i][0], params, &number, NULL) ? number_format(number) : NULL;
        if (g_strcmp0(text, rows[i][1]) != 0)
            g_test_fail_printf("%s gave %s", rows[i][0], text);
    }
    g_assert_false(expression_evaluate("n * dt", params, &(gint64){0}, NULL));
}

static void test_float_params_reach_the_kernel(void)
{
    static const char source[] = "kernel void k(global float *o, float a, float b) { "
                                 "o[get_global_id(0)] += a + b + HALF + TWO / 4; }";
    put_exercise(
        "'params': {'dt': 0.25, 'h': '1.0 / 4'}, 'defines': {'HALF': '-2 * dt', 'TWO': '8 * dt'},"
        "'buffers': {'o': {'type': 'float', 'count': 2, 'formula': 'i * dt', 'expect': [0.75, 1]}},"
        "'launches': [{'kernel': 'k', 'global': [2], 'args': ['o', {'float': '3 * dt'}, {'float': "
        "'h'}]}]",
        source);
    assert_judged(source, "pass");
    g_autoptr(Outcome) outcome = GPUQUIZ("verify", "--bank", "bank");
    assert_contains(outcome->out, "args[2].float: a division");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/padding", test_padding_is_never_judged);
    harness_add("/fields", test_faults_name_the_field);
    harness_add("/other-struct", test_other_struct_is_refused_as_an_argument);
    harness_add("/nested", test_nested_structs_lie_as_the_compiler_lays_them);
    harness_add("/cuda-layout", test_cuda_packs_three_lanes);
    harness_add("/quiz", test_quiz_is_answered_by_field);
    harness_add("/fill", test_fill_is_shown_once);
    harness_add("/float-expressions", test_floats_in_expressions);
    harness_add("/float-params", test_float_params_reach_the_kernel);
    harness_add("/other-struct-is-named", test_other_struct_is_named_as_the_cause);
    return harness_run();
}
