#include "study/work.h"

#include "bank/quiz_fields.h"
#include "bank/student.h"
#include "base/files.h"
#include "base/paths.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

char *work_path(const Work *work, const char *name)
{
    return g_str_equal(work->root, ".") ? g_strdup(name) : g_build_filename(work->root, name, NULL);
}

static char *find_root(void)
{
    g_autoptr(GString) up = g_string_new(NULL);
    g_autofree char *here = g_get_current_dir();
    for (const char *at = here; at; at = strchr(at + 1, '/'), g_string_append(up, "../")) {
        g_autofree char *marker = g_strconcat(up->str, STUDENT_FILE, NULL);
        if (g_file_test(marker, G_FILE_TEST_EXISTS))
            return g_path_get_dirname(marker);
    }
    const bool has_usual = g_file_test(USUAL_WORK_FOLDER "/" STUDENT_FILE, G_FILE_TEST_EXISTS);
    return g_strdup(has_usual ? USUAL_WORK_FOLDER : ".");
}

static bool read_settings(Work *work, const JsonFile *file, GError **error)
{
    Reader reader = {.files = {file}};
    const char *bank = read_string(&reader, json_get(file->root, "bank"));
    work->language = read_language(&reader, json_get(file->root, "language"));
    work->track = g_strdup(read_string(&reader, json_get(file->root, "track")));
    if (bank)
        work->bank = g_path_is_absolute(bank) ? g_strdup(bank) : work_path(work, bank);
    return reader_finish(&reader, error);
}

Work *work_open(const char *folder, GError **error)
{
    g_autoptr(Work) work = g_new0(Work, 1);
    work->root = folder ? g_strdup(folder) : find_root();
    if (!g_file_test(work->root, G_FILE_TEST_IS_DIR)) {
        fail(error, FAILURE_USAGE, "%s is not a folder", work->root);
        return NULL;
    }
    g_autofree char *path = work_path(work, STUDENT_FILE);
    work->is_initialised = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!work->is_initialised)
        return g_steal_pointer(&work);
    g_autoptr(JsonFile) file = json_read(path, error);
    work->student = file ? student_from_json(file, error) : NULL;
    return work->student && read_settings(work, file, error) ? g_steal_pointer(&work) : NULL;
}

void work_free(Work *work)
{
    g_free(work->root);
    g_free(work->student);
    g_free(work->bank);
    g_free(work->track);
    g_free(work);
}

char *work_form_path(const Work *work, const char *id, const SourceLanguage *language)
{
    g_autofree char *name = g_strconcat(id, language->extension, NULL);
    return work_path(work, name);
}

char *work_kernel_path(const Work *work, const Exercise *exercise)
{
    Languages present = 0;
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *path = work_form_path(work, exercise->id, language);
        if (!work->is_initialised && exercise_has_language(exercise, language) &&
            path_is_taken(path))
            present |= language_bit(language);
    }
    return work_form_path(work, exercise->id, languages_choose(present, exercise->language));
}

WorkLock work_lock(const Work *work)
{
    const WorkLock lock = open(work->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    return lock;
}

void work_unlock(WorkLock lock)
{
    close(lock);
}

static GHashTable *answers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static GHashTable *answers_from_json(const JsonFile *file, GError **error)
{
    g_autoptr(GHashTable) answers = answers_new();
    Reader reader = {.files = {file}};
    for (const cJSON *entry = read_object(&reader, file->root, NULL) ? file->root->child : NULL;
         entry; entry = entry->next)
        if (!cJSON_IsNull(entry))
            g_hash_table_insert(answers, g_strdup(entry->string), read_typed(&reader, entry));
    return reader_finish(&reader, error) ? g_steal_pointer(&answers) : NULL;
}

GHashTable *work_answers(const Work *work, GError **error)
{
    g_autofree char *path = work_path(work, ANSWERS_FILE);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return answers_new();
    g_autoptr(JsonFile) file = json_read(path, error);
    return file ? answers_from_json(file, error) : NULL;
}

bool work_record_answer(const Work *work, const char *id, const char *given, GError **error)
{
    g_auto(WorkLock) lock G_GNUC_UNUSED = work_lock(work);
    g_autoptr(GHashTable) answers = work_answers(work, error);
    if (!answers || g_strcmp0(g_hash_table_lookup(answers, id), given) == 0)
        return answers != NULL;
    g_hash_table_insert(answers, g_strdup(id), g_strdup(given));
    g_autoptr(GList) ids = g_list_sort(g_hash_table_get_keys(answers), (GCompareFunc)g_strcmp0);
    g_autoptr(cJSON) root = cJSON_CreateObject();
    for (const GList *at = ids; at; at = at->next)
        json_add_text(root, at->data, g_hash_table_lookup(answers, at->data));
    g_autofree char *path = work_path(work, ANSWERS_FILE), *text = json_format(root);
    return file_write(path, text, -1, error);
}
