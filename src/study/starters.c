#include "study/starters.h"

#include "bank/student.h"
#include "base/files.h"
#include "base/install.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool work_is_of_bank(const Work *work, const Bank *bank)
{
    g_autofree char *stock = install_bank();
    return is_same_file(work->bank ? work->bank : stock, bank->root);
}

bool work_owns_kernel(const Work *work, const char *id, const char *path)
{
    g_autofree char *own = work_kernel_path(work, id);
    return is_same_file(own, path);
}

// NULL for the stock bank. A bank inside the folder is named from there, so both can move together.
static char *bank_reference(const Work *work, const Bank *bank)
{
    g_autofree char *stock = install_bank(), *root = g_canonicalize_filename(work->root, NULL);
    g_autofree char *path = g_canonicalize_filename(bank->root, NULL);
    g_autofree char *inside = g_strconcat(root, "/", NULL);
    if (is_same_file(stock, path))
        return NULL;
    if (g_str_equal(root, path))
        return g_strdup(".");
    return g_strdup(g_str_has_prefix(path, inside) ? path + strlen(inside) : path);
}

// Such answers would turn wrong under another id. False when they cannot be read.
static bool find_variant_answers(const Work *work, const Bank *bank, bool *found, GError **error)
{
    g_autoptr(GHashTable) answers = work_answers(work, error);
    for (guint i = 0; answers && !*found && i < bank->ids->len; i++) {
        if (!g_hash_table_contains(answers, bank->ids->pdata[i]))
            continue;
        g_autoptr(Exercise) exercise = exercise_load(bank, bank->ids->pdata[i], NULL);
        *found = exercise && exercise->has_variants;
    }
    return answers != NULL;
}

static char *choose_student(const Work *work, const Bank *bank, const char *wanted, GError **error)
{
    if (work->student && (!wanted || g_str_equal(wanted, work->student)))
        return g_strdup(work->student);
    bool is_bound = false;
    if (!find_variant_answers(work, bank, &is_bound, error))
        return NULL;
    if (!is_bound)
        return wanted ? g_strdup(wanted) : g_strdup_printf("%08x", g_random_int());
    if (!wanted)
        return g_strdup("");
    g_autofree char *answers = work_path(work, ANSWERS_FILE);
    fail(error, FAILURE_USAGE,
         "another student id gives the quizzes other numbers, and %s holds answers for the present "
         "ones; move that file away first, and answer them again",
         answers);
    return NULL;
}

static bool write_student(const Work *work, const Bank *bank, const char *student, GError **error)
{
    g_autofree char *reference = bank_reference(work, bank);
    if (reference && !g_utf8_validate(reference, -1, NULL))
        return fail(error, FAILURE_USAGE, "the bank's path is not UTF-8; rename %s", reference);
    g_autoptr(cJSON) root = cJSON_CreateObject();
    json_add_integer(root, "format", 1);
    json_add_text(root, "id", student);
    json_add_text(root, "bank", reference);
    g_autofree char *path = work_path(work, STUDENT_FILE), *text = json_format(root);
    return file_write(path, text, -1, error);
}

// A link counts even when its target is away.
static bool is_taken(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static bool add_starters(const Work *work, const Bank *bank, guint *added, GError **error)
{
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autoptr(Exercise) summary = exercise_load_summary(bank, bank->ids->pdata[i], error);
        if (!summary)
            return false;
        g_autofree char *path = work_kernel_path(work, summary->id);
        if (summary->kind != KIND_CODE || is_taken(path))
            continue;
        g_autofree char *starter = bank_path(bank, "kernels", summary->id, ".cl");
        g_autofree char *source = source_read(starter, error);
        if (!source || !file_add(path, source, error))
            return false;
        ++*added;
    }
    return true;
}

Work *work_init(const char *folder, const Bank *bank, const char *student, guint *added,
                GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        fail(error, errno == ENOTDIR ? FAILURE_USAGE : FAILURE_MACHINE, "cannot make %s: %s",
             folder, g_strerror(errno));
        return NULL;
    }
    g_auto(WorkLock) lock G_GNUC_UNUSED = work_lock(&(Work){.root = (char *)folder});
    g_autoptr(Work) before = work_open(folder, error);
    g_autofree char *id = before ? choose_student(before, bank, student, error) : NULL;
    return id && add_starters(before, bank, added, error) && write_student(before, bank, id, error)
               ? work_open(folder, error)
               : NULL;
}

static char *last_folder_link(void)
{
    return g_build_filename(g_get_user_state_dir(), "gpuquiz", "last-work", NULL);
}

char *work_last_folder(void)
{
    g_autofree char *link = last_folder_link();
    return g_file_read_link(link, NULL);
}

// A convenience, so a failure goes unsaid.
void work_remember_folder(const Work *work)
{
    g_autofree char *link = last_folder_link(), *folder = g_path_get_dirname(link);
    g_autofree char *root = g_canonicalize_filename(work->root, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_unlink(link);
    const int ignored G_GNUC_UNUSED = symlink(root, link);
}

bool work_lay_out(const Work *work, const Exercise *exercise, GError **error)
{
    g_autofree char *path = work_kernel_path(work, exercise->id);
    return is_taken(path) || file_add(path, exercise->source, error);
}

bool work_has_attempt(const Work *work, const Exercise *exercise)
{
    g_autofree char *path = work_kernel_path(work, exercise->id);
    g_autofree char *source = source_read(path, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) && g_strcmp0(source, exercise->source) != 0;
}

static char *unused_copy_path(const Work *work, const char *id)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf(".gpuquiz/copies/%s.cl.%u", id, number);
        g_autofree char *path = work_path(work, name);
        if (!is_taken(path))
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
           file_write(path, exercise->source, -1, error);
}
