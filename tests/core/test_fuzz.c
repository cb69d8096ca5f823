// Feeds mutated real inputs to each parser. Most of its force comes from the sanitizer run;
// `-m thorough` does a hundred times as many rounds.
#include "bank/case.h"
#include "bank/typed.h"
#include "base/files.h"
#include "core/fixture.h"

#include <string.h>

static int rounds(int quick)
{
    return g_test_thorough() ? quick * 100 : quick;
}

static gsize random_below(gsize limit)
{
    return limit ? (gsize)g_test_rand_int_range(0, (gint32)limit) : 0;
}

static GString *mutated(const char *original)
{
    static const char *const tokens[] = {"\"",
                                         "'",
                                         "\\",
                                         "\\u",
                                         "\\ud800",
                                         "\\U",
                                         "{",
                                         "}",
                                         "[",
                                         "]",
                                         "(",
                                         ")",
                                         ",",
                                         ":",
                                         "-",
                                         "0",
                                         "1e999",
                                         "\n#",
                                         "\n# 1",
                                         "\xC3",
                                         "\u2019",
                                         "0x",
                                         "<<",
                                         "long ",
                                         "__attribute__((",
                                         "9223372036854775807"};
    GString *text = g_string_new(original);
    for (int edits = g_test_rand_int_range(1, 4); edits > 0; edits--) {
        const gsize at = random_below(text->len + 1);
        const gsize most = g_test_rand_int_range(0, 8) ? 3 : text->len;
        g_string_erase(text, (gssize)at, (gssize)random_below(MIN(text->len - at, most) + 1));
        if (g_test_rand_bit())
            g_string_insert(text, (gssize)at, tokens[random_below(G_N_ELEMENTS(tokens))]);
    }
    return text;
}

static char *random_stock_file(const char *folder, const char *suffix)
{
    g_autoptr(GPtrArray) names = folder_files(source_path(folder), suffix);
    g_autofree char *path =
        g_build_filename(source_path(folder), names->pdata[random_below(names->len)], NULL);
    return get_file(path);
}

static void test_json(void)
{
    for (int file = 0; file < rounds(50); file++) {
        g_autofree char *original = random_stock_file("exercises", ".json");
        for (int round = 0; round < 50; round++) {
            g_autoptr(GBytes) bytes = g_string_free_to_bytes(mutated(original));
            g_autoptr(GError) error = NULL;
            g_autoptr(JsonFile) parsed = json_parse(bytes, "f.json", &error);
            g_assert_true(parsed ? !error : g_str_has_prefix(error->message, "f.json:"));
        }
    }
}

static void list_nodes(cJSON *node, GPtrArray *parents, GPtrArray *nodes)
{
    for (cJSON *child = node->child; child; child = child->next) {
        g_ptr_array_add(parents, node);
        g_ptr_array_add(nodes, child);
        list_nodes(child, parents, nodes);
    }
}

// Keeps the JSON valid, so that the reader of definitions is reached.
static void mutate_tree(cJSON *root)
{
    static const char *const values[] = {
        "null", "true", "0",     "-1",      "3",          "1.5",
        "1e99", "\"\"", "\"n\"", "\"1/0\"", "\"uchar3\"", "\"half16\"",
        "[]",   "{}",   "[1,2]", "[null]",  "4294967296", "\"1 << 62\""};
    g_autoptr(GPtrArray) parents = g_ptr_array_new(), nodes = g_ptr_array_new();
    list_nodes(root, parents, nodes);
    const gsize index = random_below(nodes->len);
    cJSON *parent = parents->pdata[index], *node = nodes->pdata[index];
    cJSON *other = g_test_rand_bit() ? cJSON_Parse(values[random_below(G_N_ELEMENTS(values))])
                                     : cJSON_Duplicate(nodes->pdata[random_below(nodes->len)], 1);
    if (g_test_rand_int_range(0, 4) == 0) {
        cJSON_Delete(other);
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, node));
    } else if (cJSON_IsObject(parent)) {
        cJSON_ReplaceItemInObjectCaseSensitive(parent, g_intern_string(node->string), other);
    } else {
        cJSON_ReplaceItemViaPointer(parent, node, other);
    }
}

static void test_definitions(void)
{
    put_exercise(DOUBLING, DOUBLES);
    put_file("bank/kernels/t/x.support.cl", DOUBLES);
    g_autoptr(Bank) bank = bank_open("bank", NULL);
    for (int round = 0; round < rounds(1500); round++) {
        g_autofree char *original = random_stock_file("exercises", ".json");
        g_autoptr(cJSON) tree = cJSON_Parse(original);
        mutate_tree(tree);
        g_autofree char *text = json_format(tree);
        put_file(DEFINITION, text);
        g_autoptr(GError) error = NULL;
        g_autoptr(Exercise) exercise = exercise_load(bank, "t/x", &error);
        g_autoptr(GPtrArray) cases =
            exercise ? exercise_cases(exercise, &(CaseOptions){0}, &error) : NULL;
        g_assert_true(cases ? !error : strstr(error->message, "bank/") != NULL);
        if (cases && cases->len > 0 && case_fits_inspector(cases->pdata[0]))
            g_ptr_array_unref(case_starts(cases->pdata[0]));
    }
}

static void test_expressions_and_answers(void)
{
    g_autoptr(GHashTable) params = params_new();
    params_set(params, "n", 5);
    g_autoptr(GBytes) wanted = g_bytes_new("abcd", 4);
    for (int round = 0; round < rounds(10000); round++) {
        g_autoptr(GString) size = mutated("round_up(n * -3, max(2, n)) << log2_ceil(0x10) % 7");
        g_autoptr(GError) error = NULL;
        g_assert_cmpint(expression_evaluate(size->str, params, &(gint64){0}, &error), ==, !error);
        g_autoptr(GString) answer = mutated("(uchar4)('a', 0x62, \"c\", 100)");
        const Type type = {(guint8)(round % 3), 4, 1};
        const Show show = (Show)(round % 4);
        const Tolerance exact = {0};
        g_assert_cmpint(typed_compare(answer->str, wanted, type, show, &exact) == TYPED_UNREADABLE,
                        ==,
                        typed_compare(answer->str, NULL, type, show, &exact) == TYPED_UNREADABLE);
        guint32 claims = 0;
        g_autoptr(GString) list = mutated("1, 2 and 3");
        g_assert_true(!typed_claims(list->str, 3, &claims) || claims < 8);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/json", test_json);
    harness_add("/definitions", test_definitions);
    harness_add("/expressions-and-answers", test_expressions_and_answers);
    return harness_run();
}
