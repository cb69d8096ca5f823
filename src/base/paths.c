#include "base/paths.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute), *name = g_path_get_basename(absolute);
    g_autofree char *above = resolve(parent);
    return g_build_filename(above, name, NULL);
}

char *path_below(const char *path, const char *folder)
{
    g_autofree char *inner = resolve(path), *outer = resolve(folder);
    g_autofree char *prefix = g_strconcat(outer, outer[1] ? "/" : "", NULL);
    if (g_str_equal(inner, outer))
        return g_strdup(".");
    return g_str_has_prefix(inner, prefix) ? g_strdup(inner + strlen(prefix)) : NULL;
}

bool path_is_inside(const char *path, const char *folder)
{
    g_autofree char *below = path_below(path, folder);
    return below != NULL;
}

bool path_is_same(const char *first, const char *second)
{
    GStatBuf a, b;
    return g_stat(first, &a) == 0 && g_stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool path_is_taken(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

bool path_is_stream(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return false;
    // /dev/stdout is a link, and leads to a plain file when the output is redirected.
    return g_str_has_prefix(path, "/dev/") || g_str_has_prefix(path, "/proc/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

const char *path_last_part(const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path;
}
