#include "base/replace.h"

#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static GMutex lock;
static GSList *unfinished; // the temporary files' paths

static bool fail_to_write(const char *path, GError **error)
{
    return fail(error, FAILURE_MACHINE, "cannot write %s: %s", path, g_strerror(errno));
}

// Waits for the file's writer. False when that one has renamed or removed it.
static bool lock_if_present(int file, const char *path)
{
    struct stat held, named;
    flock(file, LOCK_EX);
    return fstat(file, &held) == 0 && lstat(path, &named) == 0 && held.st_ino == named.st_ino;
}

static bool clear_leftover(const char *path)
{
    const int file = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0 && errno == ENOENT)
        return true;
    const bool is_left = file < 0 || lock_if_present(file, path);
    const bool is_clear = !is_left || unlink(path) == 0 || errno == ENOENT;
    if (file >= 0)
        close(file);
    return is_clear;
}

static int create(char *path)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0)
        unfinished = g_slist_prepend(unfinished, path);
    return file;
}

static void forget(const char *path)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    unfinished = g_slist_remove(unfinished, path);
}

static FILE *open_temporary(char *path, const char *target)
{
    for (;;) {
        const int file = create(path);
        if (file < 0 && (errno != EEXIST || !clear_leftover(path)))
            return NULL;
        if (file < 0)
            continue;
        struct stat old;
        if (lock_if_present(file, path)) {
            if (stat(target, &old) == 0)
                fchmod(file, (old.st_mode & ACCESSPERMS) | S_IWUSR);
            return fdopen(file, "w");
        }
        forget(path);
        close(file);
    }
}

Replacement *replacement_open(const char *path, GError **error)
{
    g_autoptr(Replacement) replacement = g_new0(Replacement, 1);
    g_autofree char *folder = g_path_get_dirname(path);
    replacement->path = g_strdup(path);
    if (path_is_stream(path)) {
        replacement->stream = fopen(path, "ae");
    } else if (g_mkdir_with_parents(folder, 0777) == 0) {
        replacement->temporary = g_strdup_printf("%s/.gpuquiz-%u.part", folder, geteuid());
        replacement->stream = open_temporary(replacement->temporary, path);
    } else {
        fail(error, FAILURE_MACHINE, "cannot make %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    return replacement->stream || fail_to_write(path, error) ? g_steal_pointer(&replacement) : NULL;
}

bool replacement_commit(Replacement *replacement, bool is_durable, GError **error)
{
    FILE *stream = replacement->stream;
    // Closing a copy reports a network disk's late errors, and keeps the lock.
    if (fflush(stream) != 0 || ferror(stream) || close(fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0)) ||
        (is_durable && replacement->temporary && fsync(fileno(stream)) != 0))
        return fail_to_write(replacement->path, error);
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (replacement->temporary && rename(replacement->temporary, replacement->path) != 0)
        return fail_to_write(replacement->path, error);
    unfinished = g_slist_remove(unfinished, replacement->temporary);
    g_clear_pointer(&replacement->temporary, g_free);
    return true;
}

void replacement_free(Replacement *replacement)
{
    forget(replacement->temporary);
    if (replacement->stream && replacement->temporary)
        unlink(replacement->temporary);
    if (replacement->stream)
        fclose(replacement->stream);
    g_free(replacement->temporary);
    g_free(replacement->path);
    g_free(replacement);
}

bool file_replace(const char *path, const void *data, gssize size, bool is_durable, GError **error)
{
    g_autoptr(Replacement) replacement = replacement_open(path, error);
    if (replacement && size != 0)
        fwrite(data, 1, size < 0 ? strlen(data) : (gsize)size, replacement->stream);
    return replacement && replacement_commit(replacement, is_durable, error);
}

bool file_write(const char *path, const void *data, gssize size, GError **error)
{
    return file_replace(path, data, size, true, error);
}

void files_stop_writing(void)
{
    g_mutex_lock(&lock); // for good
    for (const GSList *path = unfinished; path; path = path->next)
        unlink(path->data);
}
