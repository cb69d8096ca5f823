#include "grade/home.h"

#include "base/cache.h"
#include "base/files.h"
#include "grade/record.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { MOST_KEPT = 100 };

typedef struct {
    char *folder;
    gint64 changed;
} Home;

static char *parent_folder(bool is_class)
{
    return g_build_filename(g_get_user_state_dir(), "gpuquiz", is_class ? "classes" : "submissions",
                            NULL);
}

char *home_for(const char *const *paths, bool is_class)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (; *paths; paths++) {
        g_autofree char *whole = g_canonicalize_filename(*paths, NULL);
        cache_key_add_text(sum, whole);
    }
    g_autofree char *parent = parent_folder(is_class);
    return g_strdup_printf("%s/%.16s", parent, g_checksum_get_string(sum));
}

char *home_find(const char *path)
{
    const char *const paths[] = {path, NULL};
    g_autofree char *of_class = home_for(paths, true), *of_one = home_for(paths, false);
    // These two come first, since what was graded may hold a file of any name.
    const char *const places[] = {of_class, of_one, path};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (record_exists(places[i]))
            return g_strdup(places[i]);
    return NULL;
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    const gint64 first = ((const Home *)a)->changed, second = ((const Home *)b)->changed;
    return (first < second) - (first > second);
}

static void wait_quietly(const char *folder G_GNUC_UNUSED)
{
}

static void remove_unless_overridden(const char *folder)
{
    g_autoptr(Record) record = record_open(folder, wait_quietly, NULL);
    if (record && record_is_empty(record, TABLE_OVERRIDES) && record_check(record, NULL))
        folder_remove(folder);
}

static void remove_old(void)
{
    g_autofree char *parent = parent_folder(false);
    g_autoptr(GPtrArray) records = folder_files(parent, RECORD_FILE);
    g_autoptr(GArray) homes = g_array_new(FALSE, FALSE, sizeof(Home));
    for (guint i = 0; i < records->len; i++) {
        g_autofree char *path = g_build_filename(parent, records->pdata[i], NULL);
        GStatBuf status = {0};
        g_stat(path, &status);
        const Home home = {g_path_get_dirname(path), status.st_mtime};
        g_array_append_val(homes, home);
    }
    g_array_sort(homes, newest_first);
    for (guint i = 0; i < homes->len; i++) {
        g_autofree char *folder = g_array_index(homes, Home, i).folder;
        if (i + 1 >= MOST_KEPT)
            remove_unless_overridden(folder);
    }
}

bool home_prepare(const char *folder)
{
    if (!record_exists(folder))
        remove_old();
    return g_mkdir_with_parents(folder, 0700) == 0 && g_access(folder, W_OK) == 0;
}
