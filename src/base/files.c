#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>

GBytes *file_read(const char *path, gsize limit, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail(error, FAILURE_USAGE, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GByteArray) data = g_byte_array_new();
    guint8 block[16384];
    while (data->len <= limit && !feof(file) && !ferror(file))
        g_byte_array_append(data, block, (guint)fread(block, 1, sizeof block, file));
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        fail(error, FAILURE_USAGE, "%s: %s", path, g_strerror(cause));
    else if (data->len > limit)
        fail(error, FAILURE_USAGE, "%s: larger than the limit of %zu KiB", path, limit / 1024);
    else
        return g_byte_array_free_to_bytes(g_steal_pointer(&data));
    return NULL;
}

FileStamp file_stamp(int folder, const char *path)
{
    struct stat status = {0};
    fstatat(folder, path, &status, 0);
    return (FileStamp){(gint64)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec};
}

static void collect(const char *root, const char *below, const char *suffix, GPtrArray *found)
{
    g_autofree char *folder = g_build_filename(root, below, NULL);
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        g_autofree char *path = g_build_filename(below, entry->d_name, NULL);
        if (entry->d_type != DT_DIR && g_str_has_suffix(path, suffix))
            g_ptr_array_add(found, g_steal_pointer(&path));
        else if (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN)
            collect(root, path, suffix, found);
    }
    closedir(listing);
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *folder_files(const char *folder, const char *suffix)
{
    GPtrArray *found = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    collect(folder, "", suffix, found);
    g_ptr_array_sort(found, compare_paths);
    return found;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool bytes_start_with(GBytes *bytes, const char *start)
{
    return g_bytes_get_size(bytes) >= strlen(start) &&
           memcmp(g_bytes_get_data(bytes, NULL), start, strlen(start)) == 0;
}
