// Runs OpenCL C's built-ins on awkward values, under the inspector and on PoCL. The inspector must
// find no fault, and the two must agree: exactly for integers, and closely for floats.
#include "corpus/support.h"
#include "judge/program.h"

#include <math.h>
#include <string.h>

// A work-item for each pair of values. Each result has a slot, which holds up to a double4.
enum { VALUES = 16, ITEMS = VALUES * VALUES, SLOT_SIZE = 32 };

// How a result is compared. Others are a relative tolerance.
#define EXACT_BITS (-1.0)

static const char *const tables =
    "constant double reals[] = {0, -0.0, 1, -1, 0.5, -1.5, 2.5, -2.5, 0.3, 7.75, -100.2, 3e9,\n"
    "                           1e-20, 1 / 0.0, -1 / 0.0, 0 / 0.0};\n"
    "constant double tame[] = {0.1, 0.25, 0.5, 0.7, 1, 1.3, 1.5, 2.5, 3, 3.5, 4.49, 7, 9.51, "
    "11.2,\n"
    "                          16, 20.5};\n"
    "constant long integers[] = {0, 1, -1, 2, -3, 31, 127, -128, 255, 32767, -32768, INT_MAX,\n"
    "                            -INT_MAX - 1, 0x123456789ABCDEF, LONG_MAX, LONG_MIN};\n"
    "#define GLUE(a, b) a##b\n"
    "#define JOIN(a, b) GLUE(a, b)\n"
    "#define AT(table, k) table[(k) % 16]\n"
    "#define TAKE(E, table, k) (E)AT(table, k)\n"
    "#define TAKE3(E, table, k) (JOIN(E, 3))(AT(table, k), AT(table, k + 5), AT(table, k + 11))\n"
    "#define OF(E, table, k) JOIN(TAKE, W)(E, table, k)\n";

typedef struct {
    char *text;
    double tolerance;
    size_t size; // of a float in the result
} Probe;

typedef struct {
    GString *body;
    GArray *probes;
    // Of the block that is open.
    const char *type, *width;
} Sweep;

static void probe_clear(gpointer data)
{
    g_free(((Probe *)data)->text);
}

static Sweep sweep_new(void)
{
    Sweep sweep = {g_string_new("{\n"), g_array_new(FALSE, FALSE, sizeof(Probe))};
    g_array_set_clear_func(sweep.probes, probe_clear);
    return sweep;
}

static bool is_real(const char *type)
{
    return g_str_equal(type, "float") || g_str_equal(type, "double");
}

// Declares a, b and c of type T; s, a scalar; p and q, harmless values; and k, small ints.
static void open_block(Sweep *sweep, const char *type, const char *width)
{
    sweep->type = type;
    sweep->width = width;
    const char *table = is_real(type) ? "reals" : "integers";
    g_string_append_printf(
        sweep->body,
        "} {\n#undef W\n#define W %s\ntypedef %s E; typedef %s%s T; typedef int%s I;\n"
        "T a = OF(%s, %s, x), b = OF(%s, %s, y), c = OF(%s, %s, x + y), t; E s = AT(%s, y);\n"
        "T p = OF(%s, tame, x), q = OF(%s, tame, y); I k = OF(int, tame, y) - 4, e;\n",
        width, type, type, width, width, type, table, type, table, type, table, table, type, type);
}

// The fourth lane of a three-wide vector is padding, so the result is widened without it.
static void add_probe(Sweep *sweep, const char *expression, bool has_lanes, double tolerance,
                      size_t size)
{
    const char *widening = has_lanes && *sweep->width ? ".xyzz" : "";
    g_string_append_printf(sweep->body, "*(global __typeof__(+(%s)%s) *)(out + %u) = (%s)%s;\n",
                           expression, widening, sweep->probes->len * ITEMS, expression, widening);
    const Probe probe = {g_strdup_printf("%s on %s%s", expression, sweep->type, sweep->width),
                         tolerance, size};
    g_array_append_val(sweep->probes, probe);
}

// Calls each of the space-separated `names` with the same arguments.
static void add_calls(Sweep *sweep, const char *names, const char *arguments, double tolerance)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        g_autofree char *call = g_strdup_printf("%s(%s)", *name, arguments);
        const bool reduces =
            g_regex_match_simple("^(any|all|dot|.*length|.*distance)$", *name, 0, 0);
        add_probe(sweep, call, !reduces, tolerance, g_str_equal(sweep->type, "float") ? 4 : 8);
    }
}

static double real_at(const guint8 *slot, size_t size, size_t lane)
{
    return size == 4 ? (double)((const float *)slot)[lane] : ((const double *)slot)[lane];
}

static bool slots_agree(const Probe *probe, const guint8 *a, const guint8 *b)
{
    if (probe->tolerance == EXACT_BITS)
        return memcmp(a, b, SLOT_SIZE) == 0;
    for (size_t lane = 0; lane < 4; lane++) {
        const double x = real_at(a, probe->size, lane), y = real_at(b, probe->size, lane);
        const bool close = isfinite(x) && fabs(x - y) <= probe->tolerance * MAX(fabs(x), 1e-2);
        if (x != y && !close && !(isnan(x) && isnan(y)))
            return false;
    }
    return true;
}

static char *show_slot(const Probe *probe, const guint8 *slot)
{
    const guint64 *bits = (const guint64 *)slot;
    if (probe->tolerance == EXACT_BITS)
        return g_strdup_printf("%lx %lx %lx", bits[0], bits[1], bits[2]);
    return g_strdup_printf("%.10g %.10g %.10g", real_at(slot, probe->size, 0),
                           real_at(slot, probe->size, 1), real_at(slot, probe->size, 2));
}

static void compare(const GArray *probes, const guint8 *inspected, const guint8 *native)
{
    for (size_t slot = 0; slot < (size_t)probes->len * ITEMS; slot++) {
        const Probe *probe = &g_array_index(probes, Probe, slot / ITEMS);
        if (slots_agree(probe, inspected + slot * SLOT_SIZE, native + slot * SLOT_SIZE))
            continue;
        g_autofree char *ours = show_slot(probe, inspected + slot * SLOT_SIZE);
        g_autofree char *theirs = show_slot(probe, native + slot * SLOT_SIZE);
        g_test_message("%s, x = %zu, y = %zu: the inspector gives %s, and PoCL %s", probe->text,
                       slot % VALUES, slot % ITEMS / VALUES, ours, theirs);
        g_test_fail();
        slot += ITEMS - 1 - slot % ITEMS;
    }
}

static const guint8 *output_of(const Run *run)
{
    g_autofree char *findings = findings_text(run->findings);
    g_assert_cmpstr(findings, ==, "");
    return run->findings->len ? NULL : g_bytes_get_data(run->buffers->pdata[0], NULL);
}

static void run_sweep(Sweep *sweep)
{
    g_autoptr(GString) body = sweep->body;
    g_autoptr(GArray) probes = sweep->probes;
    g_autofree char *source =
        g_strdup_printf("%skernel void sweep(global ulong4 *out) {\nout += get_global_id(0);\n"
                        "int x = get_global_id(0) %% 16, y = get_global_id(0) / 16;\n%s}}\n",
                        tables, body->str);
    g_autofree char *definition = g_strdup_printf(
        "{'format': 1, 'kind': 'code', 'title': 'Sweep', 'prompt': 'Sweep.', 'buffers': {'out': "
        "{'type': 'ulong4', 'count': %u, 'fill': 0, 'output': true}}, 'launches': [{'kernel': "
        "'sweep', 'global': [%d], 'local': [1], 'args': ['out']}]}",
        probes->len * ITEMS, ITEMS);
    put_json("exercises/sweep.json", definition);
    put_file("kernels/sweep.cl", source);
    g_autoptr(Bank) bank = bank_open(".", NULL);
    g_autoptr(Exercise) exercise = exercise_load(bank, "sweep", NULL);
    g_autoptr(GPtrArray) cases = exercise_cases(exercise, &(CaseOptions){0}, NULL);
    const Case *test = cases->pdata[0];
    g_autoptr(GPtrArray) starts = case_starts(test);
    g_autoptr(Program) program =
        program_new(shared_judge(), source, exercise->opencl_version, false);
    g_autoptr(Run) inspected = program_run(program, test, test->main, starts, (Target){0});
    g_autoptr(Run) native =
        program_run(program, test, test->main, starts, (Target){.device = shared_judge()->device});
    const guint8 *ours = output_of(inspected), *theirs = output_of(native);
    if (ours && theirs)
        compare(probes, ours, theirs);
}

static const char *const widths[] = {"", "3"};
static const char *const types[] = {"char", "uchar", "short", "ushort", "int",
                                    "uint", "long",  "ulong", "float",  "double"};

static void add_integer_calls(Sweep *sweep)
{
    add_calls(sweep, "abs clz popcount", "a", EXACT_BITS);
    add_calls(sweep, "abs_diff add_sat sub_sat hadd rhadd max min mul_hi rotate", "a, b",
              EXACT_BITS);
    add_calls(sweep, "mad_hi mad_sat bitselect select", "a, b, c", EXACT_BITS);
    add_calls(sweep, "max min", "a, s", EXACT_BITS);
    add_calls(sweep, "clamp", "a, min(b, c), max(b, c)", EXACT_BITS);
    add_calls(sweep, "clamp", "a, min(s, (E)9), (E)9", EXACT_BITS);
    if (sweep->type[0] != 'u')
        add_calls(sweep, "any all", "a", EXACT_BITS);
    if (!g_str_has_suffix(sweep->type, "long"))
        add_calls(sweep, "upsample", "a, abs(b)", EXACT_BITS);
    if (g_str_has_suffix(sweep->type, "int")) {
        add_calls(sweep, "mul24", "a >> 8, b >> 8", EXACT_BITS);
        add_calls(sweep, "mad24", "a >> 8, b >> 8, c", EXACT_BITS);
    }
    static const char *const operators[] = {
        "a << b", "a >> b", "a / (q + (T)1)", "a % (q + (T)1)", "a < b",
        "a && b", "!a",     "a ? b : c"};
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        add_calls(sweep, "+", operators[i], EXACT_BITS);
}

static void test_integers(void)
{
    Sweep sweep = sweep_new();
    for (size_t i = 0; !is_real(types[i / 2]); i++) {
        open_block(&sweep, types[i / 2], widths[i % 2]);
        add_integer_calls(&sweep);
    }
    run_sweep(&sweep);
}

static void add_math_calls(Sweep *sweep, double close)
{
    add_calls(sweep, "ceil floor rint round trunc fabs logb sign", "a", 0);
    add_calls(sweep, "copysign fdim fmax fmin fmod remainder maxmag minmag nextafter step", "a, b",
              0);
    add_calls(sweep, "fmax fmin", "a, s", 0);
    add_calls(sweep, "step", "s, a", 0);
    add_calls(sweep, "fma bitselect", "a, b, c", 0);
    add_calls(sweep, "select",
              g_str_equal(sweep->type, "float") ? "a, b, k" : "a, b, JOIN(convert_long, W)(k)", 0);
    add_calls(sweep, "ldexp", "a, k", 0);
    add_calls(sweep, "ldexp", "a, y", 0);
    add_calls(sweep,
              "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt cos cosh cospi erf erfc "
              "exp exp2 exp10 expm1 lgamma log log2 log10 log1p rsqrt sin sinh sinpi sqrt tan tanh "
              "tanpi tgamma degrees radians",
              "a", close);
    add_calls(sweep, "atan2 atan2pi hypot pow powr", "a, b", close);
    add_calls(sweep, "pown rootn", "a, k", close);
    add_calls(sweep, "ilogb", "p", EXACT_BITS);
    add_calls(sweep, "isfinite isinf isnan isnormal signbit", "a", EXACT_BITS);
    add_calls(sweep,
              "isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater "
              "isordered isunordered",
              "a, b", EXACT_BITS);
}

// These give a second result through a pointer, which must count as written.
static void add_two_result_calls(Sweep *sweep, double close)
{
    add_calls(sweep, "fract modf sincos", "a, &t", close);
    add_calls(sweep, "+", "(fract(a, &t), t)", 0);
    add_calls(sweep, "+", "(modf(a, &t), t)", 0);
    add_calls(sweep, "+", "(sincos(a, &t), t)", close);
    add_calls(sweep, "frexp lgamma_r", "a, &e", close);
    add_calls(sweep, "+", "(frexp(p, &e), e)", EXACT_BITS);
    add_calls(sweep, "+", "(lgamma_r(p - (T)5.05, &e), e)", EXACT_BITS);
    add_calls(sweep, "remquo", "a, b, &e", 0);
    add_calls(sweep, "+", "(remquo(p, -q, &e), e % 8)", EXACT_BITS);
}

// These are defined only for finite values, or promise little precision.
static void add_tame_calls(Sweep *sweep, double close)
{
    add_calls(sweep, "max min dot distance", "p, -q", close);
    add_calls(sweep, "max min", "p, (E)2", 0);
    add_calls(sweep, "length normalize", "p - q", close);
    add_calls(sweep, "clamp", "(T)2 * p, q, p + q", close);
    add_calls(sweep, "smoothstep", "q, p + q, (T)2 * p", close);
    add_calls(sweep, "clamp", "p, (E)1, (E)3", 0);
    add_calls(sweep, "smoothstep", "(E)1, (E)5, p", close);
    add_calls(sweep, "mad mix", "p, q, p / 32", close);
    add_calls(sweep, "mix", "p, q, (E)0.25", close);
    if (*sweep->width)
        add_calls(sweep, "cross", "p, -q", close * 100);
    if (g_str_equal(sweep->type, "double"))
        return;
    add_calls(sweep,
              "half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip "
              "half_rsqrt half_sin half_sqrt half_tan native_cos native_exp native_exp2 "
              "native_exp10 native_log native_log2 native_log10 native_recip native_rsqrt "
              "native_sin native_sqrt native_tan fast_length fast_normalize",
              "p", 1e-3);
    add_calls(sweep, "half_divide half_powr native_divide native_powr fast_distance", "p, q", 1e-3);
}

static void test_reals(gconstpointer type)
{
    const double close = g_str_equal(type, "float") ? 1e-5 : 1e-12;
    Sweep sweep = sweep_new();
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        open_block(&sweep, type, widths[i]);
        add_math_calls(&sweep, close);
        add_two_result_calls(&sweep, close);
        add_tame_calls(&sweep, close);
    }
    run_sweep(&sweep);
}

static void add_conversions(Sweep *sweep, const char *to)
{
    static const char *const modes[] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
    const bool rounds = is_real(sweep->type) || is_real(to);
    for (size_t i = 0; i < (rounds ? G_N_ELEMENTS(modes) : 1); i++) {
        // Without saturation, a float must fit.
        const char *fitting = to[0] == 'u' ? "p" : "p - q";
        g_autofree char *plain =
            g_strdup_printf("convert_%s%s%s(%s)", to, sweep->width, modes[i],
                            is_real(sweep->type) && !is_real(to) ? fitting : "a");
        g_autofree char *saturated =
            g_strdup_printf("convert_%s%s_sat%s(a)", to, sweep->width, modes[i]);
        add_probe(sweep, plain, true, is_real(to) ? 0 : EXACT_BITS,
                  g_str_equal(to, "float") ? 4 : 8);
        if (!is_real(to))
            add_probe(sweep, saturated, true, EXACT_BITS, 0);
    }
}

static void test_conversions(void)
{
    Sweep sweep = sweep_new();
    for (size_t from = 0; from < G_N_ELEMENTS(types); from++) {
        open_block(&sweep, types[from], widths[from / 2 % 2]);
        for (size_t to = 0; to < G_N_ELEMENTS(types); to++)
            add_conversions(&sweep, types[to]);
    }
    run_sweep(&sweep);
}

static void test_vectors(void)
{
    Sweep sweep = sweep_new();
    open_block(&sweep, "float", "3");
    g_string_append(sweep.body,
                    "float room[16] = {0}; half *halves = (half *)room;\n"
                    "float4 wide = (float4)(a, s); uint4 order = (uint4)(x, y, 5, 14);\n");
    static const char *const expressions[] = {
        "shuffle(wide, order)",
        "shuffle(wide.lo, order)",
        "shuffle((float16)(wide, -wide, 2 * wide, wide.wzyx), order)",
        "shuffle2(wide, p.xyzx, order)",
        "shuffle2(wide.hi, p.yz, order)",
        "(vstore3(a, 1, room), vload4(0, room + 2))",
        "(vstore8((float8)(wide, p, 1), 1, room), vload3(3, room))",
        "(vstore_half4(wide, 1, halves), vload_half3(1, halves + 1))",
        "(vstore_half3_rtz(a, 1, halves), vload_half3(1, halves))",
        "(vstore_half3_rtp(a, 1, halves), vload_half3(1, halves))",
        "(vstore_half3_rtn(a, 1, halves), vload_half3(1, halves))",
        "(vstorea_half3(a, 1, halves), vloada_half3(1, halves))",
        "(vstore_half(s, 5, halves), (float3)vload_half(5, halves))",
        "as_float4(as_uchar16(wide).s456789abcdef0123)",
        "cross(p.xyzz, q.xyzz) / 1000",
        "nan(order)",
        "a < b ? a : p"};
    for (size_t i = 0; i < G_N_ELEMENTS(expressions); i++)
        add_probe(&sweep, expressions[i], true, 1e-5, 4);
    run_sweep(&sweep);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/builtins/integers", test_integers);
    harness_add_data("/builtins/floats", "float", test_reals);
    harness_add_data("/builtins/doubles", "double", test_reals);
    harness_add("/builtins/conversions", test_conversions);
    harness_add("/builtins/vectors", test_vectors);
    return corpus_run();
}
