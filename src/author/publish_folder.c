// Puts a publication in its folder. published.json lists what was written, with hashes, so that
// the next one can tell its own files from somebody's work. While files are being replaced it lists
// their earlier hashes too, so a publication that is cut short can be replaced in its turn.
#include "author/publish.h"

#include "bank/reader.h"
#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define MANIFEST "published.json"

// All that gpuquiz would read in the copy. A stray answers/ would be handed out with it.
static const char *const bank_folders[] = {"exercises", "kernels", "results",
                                           "lessons",   "answers", NULL};

bool publication_check_folder(const Bank *bank, const char *folder, GError **error)
{
    if (!*folder ||
        (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR)))
        return fail(error, FAILURE_USAGE, "\"%s\" is not a folder", folder);
    bool mixes = path_is_inside(bank->root, folder);
    for (const char *const *name = bank_folders; *name; name++) {
        g_autofree char *part = g_build_filename(bank->root, *name, NULL);
        mixes |= path_is_inside(folder, part);
    }
    return !mixes ||
           fail(error, FAILURE_USAGE,
                "%s holds the bank, or is part of it; publish to a folder of its own", folder);
}

static void add_if_present(GPtrArray *present, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && path_is_inside(path, folder) &&
        !g_ptr_array_find_with_equal_func(present, name, g_str_equal, NULL))
        g_ptr_array_add(present, g_strdup(name));
}

// Data files may lie anywhere, so they are known from the two manifests and from what is wanted.
static GPtrArray *files_present(const char *folder, GHashTable *wanted, const cJSON *hashes,
                                const cJSON *replaced)
{
    GPtrArray *present = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = bank_folders; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autoptr(GPtrArray) below = folder_files(path, "");
        for (guint i = 0; i < below->len; i++)
            g_ptr_array_add(present, g_build_filename(*name, below->pdata[i], NULL));
    }
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(wanted, NULL);
    for (const char **name = names; *name; name++)
        add_if_present(present, folder, *name);
    const cJSON *const lists[] = {hashes, replaced};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const cJSON *entry = cJSON_IsObject(lists[i]) ? lists[i]->child : NULL; entry;
             entry = entry->next)
            add_if_present(present, folder, entry->string);
    return present;
}

static char *hash_of(GBytes *bytes)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

static bool read_manifest(const char *folder, JsonFile **manifest, GError **error)
{
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    *manifest = json_read(path, error);
    if (!*manifest)
        return false;
    Reader reader = {.files = {*manifest}};
    read_format(&reader, (*manifest)->root);
    return reader_finish(&reader, error);
}

// Adds to `current` the files that need no writing, to `stale` those that have to go, and to
// `earlier` the hashes of all that are not current.
static bool survey(GHashTable *files, const char *folder, GHashTable *current, GPtrArray *stale,
                   cJSON *earlier, GError **error)
{
    g_autoptr(JsonFile) manifest = NULL;
    if (!read_manifest(folder, &manifest, error))
        return false;
    const cJSON *hashes = manifest ? json_get(manifest->root, "files") : NULL;
    const cJSON *replaced = manifest ? json_get(manifest->root, "earlier") : NULL;
    g_autoptr(GPtrArray) present = files_present(folder, files, hashes, replaced);
    for (guint i = 0; i < present->len; i++) {
        g_autofree char *path = g_build_filename(folder, present->pdata[i], NULL);
        g_autoptr(GBytes) found = file_read(path, G_MAXINT, error);
        if (!found)
            return false;
        GBytes *wanted = g_hash_table_lookup(files, present->pdata[i]);
        if (wanted && g_bytes_equal(found, wanted)) {
            g_hash_table_add(current, g_strdup(present->pdata[i]));
            continue;
        }
        g_autofree char *hash = hash_of(found);
        if (g_strcmp0(hash, json_get_text(hashes, present->pdata[i])) != 0 &&
            g_strcmp0(hash, json_get_text(replaced, present->pdata[i])) != 0)
            return fail(error, FAILURE_USAGE,
                        "%s is not as `publish` wrote it, so nothing was changed; move it away, or "
                        "publish to another folder",
                        path);
        json_add_text(earlier, present->pdata[i], hash);
        if (!wanted)
            g_ptr_array_add(stale, g_steal_pointer(&path));
    }
    return true;
}

static bool write_manifest(GHashTable *files, const GList *names, const cJSON *earlier,
                           const char *folder, GError **error)
{
    g_autoptr(cJSON) root = cJSON_CreateObject();
    json_add_integer(root, "format", 1);
    cJSON *hashes = cJSON_AddObjectToObject(root, "files");
    for (; names; names = names->next) {
        g_autofree char *hash = hash_of(g_hash_table_lookup(files, names->data));
        json_add_text(hashes, names->data, hash);
    }
    if (earlier)
        cJSON_AddItemToObject(root, "earlier", cJSON_Duplicate(earlier, true));
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL), *text = json_format(root);
    return file_write(path, text, -1, error);
}

static bool remove_stale(const GPtrArray *stale, GError **error)
{
    for (guint i = 0; i < stale->len; i++) {
        const char *path = stale->pdata[i];
        if (g_remove(path) != 0)
            return fail(error, FAILURE_MACHINE, "cannot remove %s: %s", path, g_strerror(errno));
        g_autofree char *topic = g_path_get_dirname(path);
        g_rmdir(topic); // only if that was its last file
    }
    return true;
}

bool publication_write(GHashTable *files, const char *folder, GError **error)
{
    g_autoptr(GHashTable) current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(cJSON) earlier = cJSON_CreateObject();
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
    if (!survey(files, folder, current, stale, earlier, error) ||
        !write_manifest(files, names, earlier, folder, error) || !remove_stale(stale, error))
        return false;
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *path = g_build_filename(folder, name->data, NULL);
        gsize size = 0;
        const void *data = g_bytes_get_data(g_hash_table_lookup(files, name->data), &size);
        if (!g_hash_table_contains(current, name->data) &&
            !file_write(path, size ? data : "", (gssize)size, error))
            return false;
    }
    return write_manifest(files, names, NULL, folder, error);
}
