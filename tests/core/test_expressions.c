// Random expressions, against the same trees worked out in 128 bits.
#include "bank/expression.h"
#include "core/fixture.h"

__extension__ typedef __int128 Wide;

enum { N = 37 };

// `valid` turns false for good at a division by zero, or a value outside 64 bits.
static Wide combine(size_t operation, Wide a, Wide b, bool *valid)
{
    const bool divides = operation == 3 || operation == 4 || operation >= 7;
    *valid &= !divides || (b != 0 && !(a == G_MININT64 && b == -1));
    if (!*valid)
        return 0;
    const Wide by = divides ? b : 1;
    const Wide upwards = a / by + (a % by * by > 0);
    const Wide results[] = {a + b,     a - b,     a * b,   a / by,      a % by,
                            MIN(a, b), MAX(a, b), upwards, upwards * by};
    *valid = results[operation] >= G_MININT64 && results[operation] <= G_MAXINT64;
    return results[operation];
}

static Wide grow(GString *text, int depth, bool *valid)
{
    static const char *const forms[][2] = {{"(", " + "},  {"(", " - "},        {"(", "*"},
                                           {"(", " / "},  {"(", " % "},        {"min(", ", "},
                                           {"max(", ","}, {"ceil_div(", ", "}, {"round_up(", ", "}};
    if (depth == 0 && g_test_rand_bit()) {
        g_string_append(text, "n");
        return N;
    }
    if (depth == 0) {
        const gint64 number = (gint64)random_bits() / ((gint64)2 << g_test_rand_int_range(0, 62));
        g_string_append_printf(text, "%" G_GINT64_FORMAT, number);
        return number;
    }
    const size_t operation = (size_t)g_test_rand_int_range(0, G_N_ELEMENTS(forms));
    g_string_append(text, forms[operation][0]);
    const Wide a = grow(text, g_test_rand_int_range(0, depth), valid);
    g_string_append(text, forms[operation][1]);
    const Wide b = grow(text, g_test_rand_int_range(0, depth), valid);
    g_string_append_c(text, ')');
    return combine(operation, a, b, valid);
}

static bool evaluate(const char *text, gint64 *value)
{
    g_autoptr(GHashTable) params = params_new();
    params_set(params, "n", N);
    return expression_evaluate(text, params, value, NULL);
}

static void test_random_trees(void)
{
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        bool valid = true;
        const Wide wanted = grow(text, 4, &valid);
        gint64 value = 0;
        if (evaluate(text->str, &value) != valid || (valid && value != wanted))
            g_test_fail_printf("%s gave %" G_GINT64_FORMAT, text->str, value);
    }
}

static void test_precedence_is_that_of_c(void)
{
    static const struct {
        const char *text;
        gint64 value;
    } known[] = {{"2 + 3 * 4", 14},   {"20 - 4 - 3", 13},  {"64 / 4 / 2", 8},
                 {"1 << 2 + 1", 8},   {"n >> 1 & 3", 2},   {"1 | 6 ^ 3 & 2", 5},
                 {"-n % 5", -2},      {"log2_ceil(1)", 0}, {"log2_ceil(32)", 5},
                 {"log2_ceil(n)", 6}, {"0x10 + 0b11", 19}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        gint64 value = 0;
        g_assert_true(evaluate(known[i].text, &value));
        g_assert_cmpint(value, ==, known[i].value);
    }
}

static void test_nonsense_is_refused(void)
{
    static const char *const texts[] = {"",       "1 +",     "(1",          "1 2", "m",
                                        "min(1)", "1 << 63", "1 << -1",     "1.5", "power(2, 3)",
                                        "n n",    "1 >> 64", "log2_ceil(0)"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (evaluate(texts[i], &(gint64){0}))
            g_test_fail_printf("\"%s\" was accepted", texts[i]);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/random-trees", test_random_trees);
    harness_add("/precedence", test_precedence_is_that_of_c);
    harness_add("/nonsense", test_nonsense_is_refused);
    return harness_run();
}
