// Properties of comparing cells and buffers. A failure repeats under its --seed.
#include "core/fixture.h"
#include "judge/compare.h"

#include <math.h>

enum { ROUNDS = 5000, CELLS = 50 };

static const Type float_type = {NUMBER_FLOAT, 4, 1}, long_type = {NUMBER_SIGNED, 8, 1};

static void test_nan_and_infinity_match_only_themselves(void)
{
    const Tolerance vast = {.abs = 1e300, .rel = 1e300, .ulp = G_MAXUINT64};
    static const double specials[] = {(double)NAN, (double)INFINITY, -(double)INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        const double special = specials[round % 3];
        const guint64 a = value_from_double(special, float_type), b = (guint32)random_bits();
        const bool same = isnan(special) ? isnan(value_to_double(b, float_type)) : a == b;
        g_assert_cmpint(value_matches(a, b, float_type, &vast), ==, same);
        g_assert_cmpint(value_matches(b, a, float_type, &vast), ==, same);
    }
}

static void test_ulps_count_neighbours(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        const float start = (float)value_to_double((guint32)random_bits(), float_type);
        const guint64 steps = (guint64)g_test_rand_int_range(1, 9);
        float end = start;
        for (guint64 i = 0; i < steps; i++)
            end = nextafterf(end, INFINITY);
        if (!isfinite(start) || !isfinite(end))
            continue;
        const guint64 a = value_from_double((double)start, float_type),
                      b = value_from_double((double)end, float_type);
        g_assert_true(value_matches(a, b, float_type, &(Tolerance){.ulp = steps}));
        g_assert_false(value_matches(a, b, float_type, &(Tolerance){.ulp = steps - 1}));
    }
}

// Beyond 2^53 a comparison through doubles would accept neighbours.
static void test_integer_tolerance_is_exact(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        const gint64 a = (gint64)random_bits() / 2, gap = g_test_rand_int_range(1, 1000);
        const guint64 near = (guint64)a, far = (guint64)(a + gap);
        g_assert_true(value_matches(near, far, long_type, &(Tolerance){.abs = (double)gap}));
        g_assert_false(value_matches(far, near, long_type, &(Tolerance){.abs = (double)gap - 1}));
    }
    g_assert_false(
        value_matches(G_MAXINT64, (guint64)G_MININT64, long_type, &(Tolerance){.abs = 9}));
}

static Run *run_holding(const gint32 cells[CELLS])
{
    Run *run = run_new();
    g_ptr_array_add(run->buffers, g_bytes_new(cells, CELLS * sizeof *cells));
    return run;
}

static void test_buffers_in_and_out_of_order(void)
{
    put_exercise("'buffers': {'out': {'type': 'int', 'count': 50, 'output': true}},"
                 "'launches': [{'kernel': 'k', 'global': [1], 'args': ['out']}],"
                 "'cases': [{'name': 'a'}, {'name': 'b', 'buffers': {'out': {'order': 'any'}}}]",
                 DOUBLES);
    g_autoptr(Bank) bank = bank_open("bank", NULL);
    g_autoptr(Exercise) exercise = exercise_load(bank, "t/x", NULL);
    g_autoptr(GPtrArray) cases = exercise_cases(exercise, &(CaseOptions){0}, NULL);
    const Case *in_order = cases->pdata[0], *any_order = cases->pdata[1];
    g_autoptr(GPtrArray) starts = case_starts(in_order);
    for (int round = 0; round < ROUNDS / 10; round++) {
        gint32 cells[CELLS];
        for (int i = 0; i < CELLS; i++)
            cells[i] = g_test_rand_int_range(-5, 5);
        g_autoptr(Run) reference = run_holding(cells);
        const int a = g_test_rand_int_range(0, CELLS), b = g_test_rand_int_range(0, CELLS);
        const gint32 first = cells[a], second = cells[b];
        cells[a] = second;
        g_autoptr(Run) copied = run_holding(cells);
        cells[b] = first;
        g_autoptr(Run) swapped = run_holding(cells);
        g_auto(Mismatch) mismatch = {0};
        g_assert_cmpint(outputs_match(in_order, starts, swapped, reference, &mismatch), ==,
                        first == second);
        g_assert_true(outputs_match(any_order, starts, swapped, reference, NULL));
        g_assert_cmpint(outputs_match(any_order, starts, copied, reference, NULL), ==,
                        first == second);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/nan-and-infinity", test_nan_and_infinity_match_only_themselves);
    harness_add("/ulps", test_ulps_count_neighbours);
    harness_add("/integer-tolerance", test_integer_tolerance_is_exact);
    harness_add("/buffers", test_buffers_in_and_out_of_order);
    return harness_run();
}
