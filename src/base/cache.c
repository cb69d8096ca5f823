#include "base/cache.h"

#include "base/files.h"
#include "base/replace.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <xxhash.h>

// 256 buckets, chosen by the key's first byte, bound the whole cache without a walk over it. The
// few entries that would crowd their bucket share a larger one.
enum {
    BUCKET_LIMIT = 1024 * 1024,
    LARGE_BUCKET_LIMIT = 256 * 1024 * 1024,
    CHECKSUM_SIZE = sizeof(XXH64_hash_t),
    BLOCK_SIZE = 4096
};

void cache_key_add(GChecksum *key, const void *data, gsize size)
{
    g_checksum_update(key, (const guchar *)&size, sizeof size);
    g_checksum_update(key, data, (gssize)size);
}

void cache_key_add_text(GChecksum *key, const char *text)
{
    cache_key_add(key, text, text ? strlen(text) + 1 : 0);
}

void cache_key_add_file(GChecksum *key, const char *path)
{
    const FileStamp stamp = file_stamp(AT_FDCWD, path);
    cache_key_add(key, &stamp, sizeof stamp);
}

void cache_key_add_bulk(GChecksum *key, GBytes *bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    cache_key_add(key, &hash, sizeof hash);
}

static char *entry_path(const char *key, bool is_large)
{
    return is_large ? g_strdup_printf("%s/gpuquiz/large/%s", g_get_user_cache_dir(), key)
                    : g_strdup_printf("%s/gpuquiz/%.2s/%s", g_get_user_cache_dir(), key, key + 2);
}

static XXH64_hash_t checksum(const char *key, const void *data, gsize size)
{
    return XXH3_64bits_withSeed(data, size, XXH3_64bits(key, strlen(key)));
}

static GBytes *read_entry(const char *key, bool is_large)
{
    g_autofree char *path = entry_path(key, is_large);
    g_autoptr(GBytes) entry = file_read(path, CACHE_ENTRY_LIMIT + CHECKSUM_SIZE, NULL);
    if (!entry || g_bytes_get_size(entry) < CHECKSUM_SIZE)
        return NULL;
    const guint8 *data = g_bytes_get_data(entry, NULL);
    const gsize size = g_bytes_get_size(entry) - CHECKSUM_SIZE;
    const XXH64_hash_t sum = checksum(key, data, size);
    return memcmp(&sum, data + size, CHECKSUM_SIZE) == 0 ? g_bytes_new_from_bytes(entry, 0, size)
                                                         : NULL;
}

GBytes *cache_get(const char *key)
{
    GBytes *small = read_entry(key, false);
    return small ? small : read_entry(key, true);
}

// Removes the oldest entry when the bucket has no room for `wanted` more bytes.
static bool evict(const char *bucket, gsize limit, gsize wanted)
{
    g_autoptr(GPtrArray) names = folder_files(bucket, "");
    g_autofree char *oldest = NULL;
    gint64 oldest_time = G_MAXINT64;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(bucket, names->pdata[i], NULL);
        GStatBuf status;
        if (g_stat(path, &status) != 0)
            continue;
        wanted += MAX((gsize)status.st_size, BLOCK_SIZE);
        if (status.st_mtime < oldest_time) {
            oldest_time = status.st_mtime;
            g_free(oldest);
            oldest = g_steal_pointer(&path);
        }
    }
    return wanted > limit && oldest && g_remove(oldest) == 0;
}

void cache_put(const char *key, const void *data, gsize size)
{
    if (size > CACHE_ENTRY_LIMIT)
        return;
    const bool is_large = size > BUCKET_LIMIT / 2;
    g_autofree char *path = entry_path(key, is_large);
    g_autofree char *bucket = g_path_get_dirname(path);
    g_mkdir_with_parents(bucket, 0700);
    while (evict(bucket, is_large ? LARGE_BUCKET_LIMIT : BUCKET_LIMIT, size))
        continue;
    g_autofree guint8 *entry = g_malloc(size + CHECKSUM_SIZE);
    memcpy(entry, data, size);
    const XXH64_hash_t sum = checksum(key, data, size);
    memcpy(entry + size, &sum, CHECKSUM_SIZE);
    // The checksum exposes a torn write, so there is no need to wait for the disk.
    file_replace(path, entry, (gssize)(size + CHECKSUM_SIZE), false, NULL);
}
