// Holds the answer keys of the sort exercises against a sort on the host. `verify` compares a
// reference only with itself and with the few cases that are worked by hand.
#include "host_sort.h"
#include "judge/key.h"
#include "support/harness.h"

typedef struct {
    const char *id;
    Stage *stage; // NULL when it moves no pairs
    const char *keys_out, *values_out;
} Subject;

static const Subject subjects[] = {
    {"sort/copy-tail", host_copy_tail, "keys_out", "values_out"},
    {"sort/block-sort", host_block_sort, "keys_out", "values_out"},
    {"sort/merge-lower", host_merge_lower, "keys_out", "values_out"},
    {"sort/merge-higher", host_merge_higher, "keys_out", "values_out"},
    {"sort/find-partitions", NULL, NULL, NULL},
    {"sort/multi-merge-lower", host_merge_lower, "keys_out", "values_out"},
    {"sort/multi-merge-higher", host_merge_higher, "keys_out", "values_out"},
    {"sort/merge-sort", host_merge_sort, "keys", "values"},
};
static const Subject *const whole_sort = &subjects[G_N_ELEMENTS(subjects) - 1];

static Judge *judge;

// What a set of cases has covered.
typedef struct {
    guint key_kinds; // a bit for each NumberKind
    int most_pairs;
} Coverage;

enum { EVERY_KIND = 1 << NUMBER_SIGNED | 1 << NUMBER_UNSIGNED | 1 << NUMBER_FLOAT };

static const void *cells_of(const Case *test, const GPtrArray *buffers, const char *name)
{
    return g_bytes_get_data(buffers->pdata[case_find_buffer(test, name)], NULL);
}

static void check_moved(const Keys *keys, const KeyCase *part, const int *sources, const char *from,
                        const char *to)
{
    const Case *test = keys->test;
    const guint32 *input = cells_of(test, part->starts, from);
    const guint32 *before = cells_of(test, part->starts, to);
    const guint32 *after = cells_of(test, part->reference->buffers, to);
    for (int i = 0; i < keys->count; i++) {
        const guint32 wanted = sources[i] == NO_SOURCE ? before[i] : input[sources[i]];
        if (after[i] != wanted) {
            g_test_fail_printf("\"%s\": %s[%d] is %#x, not %#x", test->name, to, i, after[i],
                               wanted);
            return;
        }
    }
}

static void check_pairs(const Subject *subject, const Keys *keys, const KeyCase *part)
{
    g_autofree int *sources = g_new(int, keys->count);
    for (int i = 0; i < keys->count; i++)
        sources[i] = NO_SOURCE;
    subject->stage(keys, sources);
    check_moved(keys, part, sources, "keys", subject->keys_out);
    check_moved(keys, part, sources, "values", subject->values_out);
}

static void check_table(const Case *test, const KeyCase *part, const char *name,
                        const GArray *wanted)
{
    const int index = case_find_buffer(test, name);
    GBytes *got = part->reference->buffers->pdata[index];
    g_autoptr(GBytes) bytes = wanted->len ? g_bytes_new(wanted->data, wanted->len * sizeof(int))
                                          : g_bytes_ref(part->starts->pdata[index]);
    if (!g_bytes_equal(got, bytes))
        g_test_fail_printf("\"%s\": `%s` differs from the host's", test->name, name);
}

// Whether the reference made them, or the setup did as its input.
static void check_partitions(const Keys *keys, const KeyCase *part)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(int));
    host_partitions(keys, starts, sizes);
    check_table(keys->test, part, "starts", starts);
    check_table(keys->test, part, "sizes", sizes);
}

static void check_case(const Subject *subject, AnswerKey *key, guint index, Coverage *coverage)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) findings = findings_new();
    const Case *test = key->cases->pdata[index];
    const KeyCase *part = answer_key_case(key, index, judge->device, findings, &error);
    if (!part) {
        g_test_fail_printf("\"%s\": %s", test->name,
                           error ? error->message : g_array_index(findings, Finding, 0).message);
        return;
    }
    const PlanBuffer *shape = &case_buffer(test, (guint)case_find_buffer(test, "keys"))->shape;
    const Keys keys = {test, shape->type, cells_of(test, part->starts, "keys"), (int)shape->count};
    if (subject->stage)
        check_pairs(subject, &keys, part);
    if (subject != whole_sort && case_find_buffer(test, "starts") >= 0)
        check_partitions(&keys, part);
    coverage->key_kinds |= 1U << keys.type.kind;
    coverage->most_pairs = MAX(coverage->most_pairs, keys.count);
}

static Coverage check_exercise(const char *root, const Subject *subject)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Bank) bank = bank_open(root, &error);
    g_autoptr(Exercise) exercise = bank ? exercise_load(bank, subject->id, &error) : NULL;
    g_autoptr(AnswerKey) key = exercise ? answer_key_new(judge, exercise, &error) : NULL;
    g_assert_no_error(error);
    Coverage coverage = {0};
    for (guint i = 0; key && i < key->cases->len; i++)
        check_case(subject, key, i, &coverage);
    return coverage;
}

static void test_shipped_cases(gconstpointer data)
{
    const Coverage coverage = check_exercise(source_path("."), data);
    g_assert_cmpuint(coverage.key_kinds, ==, EVERY_KIND);
    if (data == whole_sort)
        g_assert_cmpint(coverage.most_pairs, ==, 1000000);
}

// The whole sort in a bank of its own, with these hidden cases in place of the shipped ones.
static Coverage check_whole_sort_with(const char *cases)
{
    static const char *const files[] = {"exercises/sort/merge-sort.json",
                                        "kernels/sort/merge-sort.cl", "answers/sort/merge-sort.cl"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = get_file(source_path(files[i]));
        put_file(files[i], text);
    }
    g_autofree char *answers = g_strdup_printf("{'cases': [%s]}", cases);
    put_json("answers/sort/merge-sort.json", answers);
    return check_exercise(".", whole_sort);
}

// The launches come from expressions in the definition, and any size could trip them.
static void test_every_small_size(void)
{
    enum { LARGEST = 40, THRESHOLDS = 3 };
    static const int thresholds[THRESHOLDS] = {1, 3, LARGEST};
    g_autoptr(GString) cases = g_string_new(NULL);
    for (int i = 0; i < LARGEST * THRESHOLDS; i++) {
        const int n = i / THRESHOLDS + 1, threshold = thresholds[i % THRESHOLDS];
        g_string_append_printf(cases,
                               "%s{'name': '%d pairs, threshold %d', 'inspect': false,"
                               " 'params': {'n': %d, 'tile': 2, 'threshold': %d},"
                               " 'buffers': {'keys': {'random': [-4, 4]}}}",
                               i ? ", " : "", n, threshold, n, threshold);
    }
    g_assert_cmpint(check_whole_sort_with(cases->str).most_pairs, >=, LARGEST);
}

#define MILLION "'n': 1000000, 'tile': 64, 'threshold': 64, 'piece': 256, 'wg': 64"

// The shipped million has uint keys.
static void test_million_of_other_types(void)
{
    const Coverage coverage = check_whole_sort_with(
        "{'name': 'a million ints', 'inspect': false, 'params': {" MILLION "},"
        " 'buffers': {'keys': {'random': [-2147483648, 2147483647]}}},"
        "{'name': 'a million floats', 'inspect': false, 'params': {" MILLION ", 'key_type': 2},"
        " 'buffers': {'keys': {'type': 'float'}, 'keys_out': {'type': 'float'}}}");
    g_assert_cmpint(coverage.most_pairs, ==, 1000000);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_autoptr(GError) error = NULL;
    judge = judge_new(&(JudgeOptions){.seed = 1, .timeout = DEFAULT_TIMEOUT}, &error);
    if (!judge)
        g_error("%s", error->message);
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        g_autofree char *path = g_strconcat("/", subjects[i].id, NULL);
        harness_add_data(path, &subjects[i], test_shipped_cases);
    }
    harness_add("/sort/every-small-size", test_every_small_size);
    harness_add("/sort/million-of-other-types", test_million_of_other_types);
    const int status = harness_run();
    judge_free(judge);
    return status;
}
