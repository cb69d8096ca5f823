#include "report/class/output.h"

#include "bank/student.h"
#include "grade/walk.h"

#include <errno.h>
#include <glib/gstdio.h>

static GMutex lock;
static char *unfinished;

static bool fail_to_write(const char *path, int cause, GError **error)
{
    g_clear_pointer(&unfinished, g_free);
    return fail(error, FAILURE_MACHINE, "cannot write %s: %s", path, g_strerror(cause));
}

bool output_check(const char *option, const char *path, bool is_json, GError **error)
{
    if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *base = g_path_get_basename(path), *name = g_ascii_strdown(base, -1);
    const bool is_work = archive_ending(name) || g_str_has_suffix(name, ".cl") ||
                         g_str_has_suffix(name, ".db") || g_str_equal(name, ANSWERS_FILE) ||
                         g_str_equal(name, STUDENT_FILE) ||
                         (!is_json && g_str_has_suffix(name, ".json"));
    return !is_work ||
           fail(error, FAILURE_USAGE,
                "%s would replace %s, which is no such report; name a file to write", option, path);
}

FILE *output_open(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    GStatBuf status;
    // Renaming would replace a link, or /dev/stdout, and not write to it.
    const bool in_place = g_lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
    g_mkdir_with_parents(folder, 0777);
    g_autoptr(GMutexLocker) held = in_place ? NULL : g_mutex_locker_new(&lock);
    if (!in_place)
        unfinished = g_strdup_printf("%s/.%s.part", folder, name);
    FILE *stream = fopen(in_place ? path : unfinished, "we");
    if (!stream)
        fail_to_write(path, errno, error);
    return stream;
}

bool output_close(FILE *stream, const char *path, GError **error)
{
    bool written = fflush(stream) == 0 && !ferror(stream);
    written &= fclose(stream) == 0;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (written && (!unfinished || g_rename(unfinished, path) == 0)) {
        g_clear_pointer(&unfinished, g_free);
        return true;
    }
    const int cause = errno;
    if (unfinished)
        g_remove(unfinished);
    return fail_to_write(path, cause, error);
}

void output_abandon(void)
{
    g_mutex_lock(&lock); // for good
    if (unfinished)
        g_remove(unfinished);
}
