// The cache never changes a verdict, and stays within its size.
#include "base/cache.h"
#include "base/files.h"
#include "base/parallel.h"
#include "core/fixture.h"

#include <string.h>

enum { ENTRY_SIZE = 100000, ENTRIES = 40 };

static void test_a_new_reference_is_run_afresh(void)
{
    put_exercise(DOUBLING, DOUBLES);
    assert_judged(DOUBLES, "pass");
    put_exercise(DOUBLING, KERNEL("out[i] = 3 * in[i];"));
    assert_judged(DOUBLES, "wrong-output");
}

static void test_damage_reads_as_missing(void)
{
    put_exercise(DOUBLING, DOUBLES);
    assert_judged(DOUBLES, "pass");
    g_autoptr(GPtrArray) names = folder_files(g_get_user_cache_dir(), "");
    g_assert_cmpuint(names->len, >, 0);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(g_get_user_cache_dir(), names->pdata[i], NULL);
        g_autofree char *data = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(path, &data, &size, NULL));
        memset(data + size / 2, 'x', size / 2);
        g_assert_true(file_write(path, data, (gssize)(size >> (i % 2)), NULL));
    }
    assert_judged(DOUBLES, "pass");
}

static void put_and_get(guint index, gpointer context G_GNUC_UNUSED)
{
    g_autofree char *key = g_strdup_printf("00%062u", index % ENTRIES);
    g_autofree char *value = g_strnfill(ENTRY_SIZE, (char)('0' + index % ENTRIES));
    cache_put(key, value, ENTRY_SIZE);
    g_autoptr(GBytes) found = cache_get(key);
    g_autoptr(GBytes) wanted = g_bytes_new_static(value, ENTRY_SIZE);
    g_assert_true(!found || g_bytes_equal(found, wanted));
}

static void test_bounded_under_concurrent_use(void)
{
    parallel_for(ENTRIES * 4, 8, put_and_get, NULL);
    put_and_get(0, NULL);
    g_autofree char *shelf = g_build_filename(g_get_user_cache_dir(), "gpuquiz", "00", NULL);
    g_autoptr(GPtrArray) kept = folder_files(shelf, "");
    g_assert_cmpuint(kept->len, >, 0);
    g_assert_cmpuint(kept->len, <, ENTRIES / 2);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/new-reference", test_a_new_reference_is_run_afresh);
    harness_add("/damage", test_damage_reads_as_missing);
    harness_add("/bounded", test_bounded_under_concurrent_use);
    return harness_run();
}
