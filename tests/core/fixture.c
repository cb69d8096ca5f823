#include "core/fixture.h"

void put_exercise(const char *fields, const char *reference)
{
    g_autofree char *definition = g_strconcat(
        "{'format': 1, 'kind': 'code', 'title': 'T', 'prompt': 'P',\n", fields, "}\n", NULL);
    put_json(DEFINITION, definition);
    put_file("bank/kernels/t/x.cl", reference);
    put_file("bank/answers/t/x.cl", reference);
}

Outcome *check_source(const char *source, const char *option)
{
    put_file("mine.cl", source);
    return GPUQUIZ("check", "t/x", "--bank", "bank", "--file", "mine.cl", "--json", "--device",
                   "cpu", option);
}

void check_verdict(const Outcome *outcome, const char *wanted, const char *place)
{
    if (g_strcmp0(text_at(outcome->json, "results.0.verdict"), wanted) == 0) {
        check_status(outcome, g_str_equal(wanted, "pass") ? 0 : 1, place);
        return;
    }
    g_printerr("%s: the verdict should be %s:\n%s%s\n", place, wanted, outcome->out, outcome->err);
    g_test_fail();
}

void check_judged(const char *source, const char *wanted, const char *place)
{
    g_autoptr(Outcome) outcome = check_source(source, NULL);
    check_verdict(outcome, wanted, place);
}

guint64 random_bits(void)
{
    const guint64 bits = (guint64)(guint32)g_test_rand_int() << 32 | (guint32)g_test_rand_int();
    const int shift = g_test_rand_int_range(0, 64);
    const guint64 shapes[] = {bits, bits >> shift, (guint64)1 << shift, ((guint64)1 << shift) - 1};
    const guint64 shape = shapes[g_test_rand_int_range(0, G_N_ELEMENTS(shapes))];
    return g_test_rand_bit() ? shape : ~shape;
}
