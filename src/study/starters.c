#include "study/starters.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/replace.h"

bool work_add_starters(const Work *work, const Bank *bank, guint *added, GError **error)
{
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autoptr(Exercise) summary = exercise_load_summary(bank, bank->ids->pdata[i], error);
        if (!summary)
            return false;
        g_autofree char *path = work_kernel_path(work, summary->id);
        if (summary->kind != KIND_CODE || path_is_taken(path))
            continue;
        g_autofree char *starter = bank_path(bank, "kernels", summary->id, ".cl");
        g_autofree char *source = source_read(starter, error);
        if (!source || !file_replace(path, source, -1, false, error))
            return false;
        ++*added;
    }
    return true;
}

bool work_lay_out(const Work *work, const Exercise *exercise, GError **error)
{
    g_autofree char *path = work_kernel_path(work, exercise->id);
    return path_is_taken(path) ||
           file_replace(path, source_text(exercise->source), -1, false, error);
}

bool work_has_attempt(const Work *work, const Exercise *exercise)
{
    g_autofree char *path = work_kernel_path(work, exercise->id);
    g_autofree char *source = source_read(path, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           g_strcmp0(source, source_text(exercise->source)) != 0;
}

static char *unused_copy_path(const Work *work, const char *id)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf(".gpuquiz/copies/%s.cl.%u", id, number);
        g_autofree char *path = work_path(work, name);
        if (!path_is_taken(path))
            return g_steal_pointer(&path);
    }
}

bool work_restore_starter(const Work *work, const Exercise *exercise, char **copy, GError **error)
{
    g_auto(WorkLock) lock G_GNUC_UNUSED = work_lock(work);
    if (!work_has_attempt(work, exercise))
        return work_lay_out(work, exercise, error);
    g_autofree char *path = work_kernel_path(work, exercise->id);
    g_autoptr(GBytes) attempt = file_read(path, JSON_SIZE_LIMIT, error);
    if (!attempt)
        return false;
    gsize size = 0;
    const char *data = g_bytes_get_data(attempt, &size);
    *copy = unused_copy_path(work, exercise->id);
    return file_write(*copy, size ? data : "", (gssize)size, error) &&
           file_write(path, source_text(exercise->source), -1, error);
}
