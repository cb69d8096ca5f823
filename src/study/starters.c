#include "study/starters.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/replace.h"
#include "study/course.h"

bool work_add_starters(const Work *work, const Bank *bank, guint *added, GError **error)
{
    const bool leaves_out = course_leaves_out_other_languages(bank);
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autoptr(Exercise) summary = exercise_load_summary(bank, bank->ids->pdata[i], error);
        if (!summary)
            return false;
        g_autofree char *path = work_form_path(work, summary->id, summary->language);
        if (summary->kind != KIND_CODE || path_is_taken(path) ||
            (leaves_out && summary->language != bank->language))
            continue;
        g_autofree char *starter = form_path(bank, "kernels", summary->id, "", summary->language);
        g_autofree char *source = source_read(starter, error);
        if (!source || !file_replace(path, source, -1, false, error))
            return false;
        ++*added;
    }
    return true;
}

bool work_lay_out(const Work *work, const Exercise *exercise, GError **error)
{
    g_autofree char *path = work_kernel_path(work, exercise);
    return path_is_taken(path) ||
           file_replace(path, source_text(exercise->source), -1, false, error);
}

static const char *starter_for(const Exercise *exercise, const char *path)
{
    return source_text(forms_choose(&exercise->kernels, exercise_language_of(exercise, path)));
}

static bool is_attempt(const Exercise *exercise, const char *path)
{
    g_autofree char *source = source_read(path, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           g_strcmp0(source, starter_for(exercise, path)) != 0;
}

bool work_has_attempt(const Work *work, const Exercise *exercise)
{
    g_autofree char *path = work_kernel_path(work, exercise);
    return is_attempt(exercise, path);
}

char *work_other_attempt(const Work *work, const Exercise *exercise, const char *path)
{
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *other = work_form_path(work, exercise->id, language);
        if (language != exercise_language_of(exercise, path) &&
            exercise_has_language(exercise, language) && is_attempt(exercise, other))
            return g_steal_pointer(&other);
    }
    return NULL;
}

bool work_owns_kernel(const Work *work, const Exercise *exercise, const char *path)
{
    g_autofree char *own = work_form_path(work, exercise->id, exercise_language_of(exercise, path));
    g_autofree char *other = work_other_attempt(work, exercise, path);
    // The starter of a new language does not undo the work in the old one.
    return path_is_same(own, path) && (!other || is_attempt(exercise, path));
}

static char *unused_copy_path(const Work *work, const char *id, const SourceLanguage *language)
{
    for (guint number = 1;; number++) {
        g_autofree char *name =
            g_strdup_printf(".gpuquiz/copies/%s%s.%u", id, language->extension, number);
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
    g_autofree char *path = work_kernel_path(work, exercise);
    g_autoptr(GBytes) attempt = file_read(path, JSON_SIZE_LIMIT, error);
    if (!attempt)
        return false;
    gsize size = 0;
    const char *data = g_bytes_get_data(attempt, &size);
    *copy = unused_copy_path(work, exercise->id, source_language_of(path));
    return file_write(*copy, size ? data : "", (gssize)size, error) &&
           file_write(path, starter_for(exercise, path), -1, error);
}
