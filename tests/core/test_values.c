// Properties of reading, showing and ordering values. A failure repeats under its --seed.
#include "bank/typed.h"
#include "core/fixture.h"

#include <math.h>

enum { ROUNDS = 3000 };

static Type named(const char *name)
{
    Type type;
    g_assert_true(type_parse(name, &type));
    return type;
}

static void test_what_is_shown_reads_back(gconstpointer name)
{
    const Type type = named(name);
    for (int round = 0; round < ROUNDS; round++) {
        const guint64 bits = random_bits() & value_mask(type);
        g_autoptr(GString) text = g_string_new(NULL);
        value_append(text, bits, type, SHOW_DEC);
        guint64 back = 0;
        g_assert_true(value_parse(text->str, type, &back, NULL));
        if (isnan(value_to_double(bits, type)))
            g_assert_true(isnan(value_to_double(back, type)));
        else
            g_assert_cmphex(back, ==, bits);
    }
}

static void test_every_way_of_showing_is_an_answer(gconstpointer name)
{
    Type type = named(name);
    type.lanes = 2;
    for (int round = 0; round < ROUNDS / 10; round++) {
        guint64 cells[2] = {random_bits(), random_bits()};
        g_autoptr(GBytes) data = g_bytes_new(cells, type_size(type));
        const Show show = type.kind == NUMBER_FLOAT ? SHOW_DEC
                          : type.bytes == 1         ? (Show)(round % 4)
                                                    : (Show)(round % 3);
        g_autofree char *text = values_format(data, type, show, 2);
        if (typed_compare(text, data, type, show, &(Tolerance){0}) != TYPED_MATCHES)
            g_test_fail_printf("%s is not its own answer", text);
    }
}

static void test_rank_sorts_as_values_do(gconstpointer name)
{
    const Type type = named(name);
    for (int round = 0; round < ROUNDS; round++) {
        const guint64 a = random_bits() & value_mask(type), b = random_bits() & value_mask(type);
        if (value_to_double(a, type) < value_to_double(b, type))
            g_assert_cmpuint(value_rank(a, type), <, value_rank(b, type));
    }
}

static void test_integers_are_exact_or_refused(void)
{
    static const char *const names[] = {"char", "uchar", "short", "ushort",
                                        "int",  "uint",  "long",  "ulong"};
    for (int round = 0; round < ROUNDS * 4; round++) {
        const Type type = named(names[round % 8]);
        const guint64 size = random_bits(), mask = value_mask(type);
        const bool negative = size && g_test_rand_bit();
        const bool fits =
            type.kind == NUMBER_SIGNED ? size <= mask / 2 + negative : size <= mask && !negative;
        g_autofree char *text = g_strdup_printf("%s%" G_GUINT64_FORMAT, negative ? "-" : "", size);
        guint64 bits = 0;
        g_assert_cmpint(value_parse(text, type, &bits, NULL), ==, fits);
        if (fits)
            g_assert_cmphex(bits, ==, (negative ? 0 - size : size) & mask);
    }
    static const char *const refused[] = {"18446744073709551616", "1.5", "", "0x", "1 2", "nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(value_parse(refused[i], named("ulong"), &(guint64){0}, NULL));
}

static void test_answers_compare_by_meaning(void)
{
    static const struct {
        const char *text;
        TypedMatch match;
    } spellings[] = {{"15 4", TYPED_MATCHES},           {"(0xF, 0b100)", TYPED_MATCHES},
                     {"(uint2)(15u,4)", TYPED_MATCHES}, {"[15; 4]", TYPED_MATCHES},
                     {"15", TYPED_MISCOUNTED},          {"15 4 0", TYPED_MISCOUNTED},
                     {"4294967311 4", TYPED_DIFFERS},   {"15.5 4", TYPED_DIFFERS},
                     {"fifteen 4", TYPED_UNREADABLE},   {"", TYPED_UNREADABLE}};
    g_autoptr(GBytes) wanted = g_bytes_new((const guint32[]){15, 4}, 2 * sizeof(guint32));
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (typed_compare(spellings[i].text, wanted, named("uint"), SHOW_DEC, &(Tolerance){0}) !=
            spellings[i].match)
            g_test_fail_printf("\"%s\" is misread", spellings[i].text);
}

static void test_padded_digits_are_in_the_shown_base(void)
{
    g_autoptr(GBytes) sixteen = g_bytes_new(&(guint32){16}, sizeof(guint32));
    const Type type = named("uint");
    const Tolerance exact = {0};
    g_assert_cmpint(typed_compare("00000010", sixteen, type, SHOW_HEX, &exact), ==, TYPED_MATCHES);
    g_assert_cmpint(typed_compare("00010000", sixteen, type, SHOW_BIN, &exact), ==, TYPED_MATCHES);
    g_assert_cmpint(typed_compare("16", sixteen, type, SHOW_HEX, &exact), ==, TYPED_MATCHES);
    g_assert_cmpint(typed_compare("10", sixteen, type, SHOW_HEX, &exact), ==, TYPED_DIFFERS);
}

static void test_claims_read_back(void)
{
    for (guint32 claims = 0; claims < 1 << 10; claims++) {
        g_autofree char *text = claims_format(claims);
        guint32 back = 0;
        g_assert_true(typed_claims(text, 10, &back));
        g_assert_cmphex(back, ==, claims);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    static const struct {
        const char *name;
        GTestDataFunc test;
    } for_each_type[] = {{"reads-back", test_what_is_shown_reads_back},
                         {"answers", test_every_way_of_showing_is_an_answer},
                         {"rank", test_rank_sorts_as_values_do}};
    for (size_t i = 0; i < G_N_ELEMENTS(for_each_type); i++) {
        for (const char *const *name = scalar_names; *name; name++) {
            g_autofree char *path = g_strdup_printf("/%s/%s", for_each_type[i].name, *name);
            harness_add_data(path, *name, for_each_type[i].test);
        }
    }
    harness_add("/exact-or-refused", test_integers_are_exact_or_refused);
    harness_add("/by-meaning", test_answers_compare_by_meaning);
    harness_add("/padded-digits", test_padded_digits_are_in_the_shown_base);
    harness_add("/claims", test_claims_read_back);
    return harness_run();
}
