#include "study/init.h"

#include "bank/student.h"
#include "bank/tracks.h"
#include "base/files.h"
#include "base/install.h"
#include "base/paths.h"
#include "study/progress.h"
#include "study/starters.h"

#include <errno.h>

bool work_is_of_bank(const Work *work, const Bank *bank)
{
    g_autofree char *stock = install_bank();
    return path_is_same(work->bank ? work->bank : stock, bank->root);
}

// NULL for the stock bank. A bank inside the folder is named from there, so both can move together.
static char *bank_reference(const Work *work, const Bank *bank)
{
    g_autofree char *stock = install_bank();
    if (path_is_same(stock, bank->root))
        return NULL;
    char *below = path_below(bank->root, work->root);
    return below ? below : g_canonicalize_filename(bank->root, NULL);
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
    if (work->language)
        json_add_text(root, "language", work->language->key);
    json_add_text(root, "track", work->track);
    g_autofree char *path = work_path(work, STUDENT_FILE), *text = json_format(root);
    return file_write(path, text, -1, error);
}

static bool settle(const char *folder, const Bank *bank, WorkChoices choices, guint *added,
                   bool *changes_track, GError **error)
{
    g_auto(WorkLock) lock G_GNUC_UNUSED = work_lock(&(Work){.root = (char *)folder});
    g_autoptr(Work) work = work_open(folder, error);
    if (!work)
        return false;
    work->language = choices.language ? choices.language : work->language;
    const Track *track = bank_track(bank, choices.track);
    if (choices.track) {
        *changes_track = work->is_initialised && track != bank_track(bank, work->track);
        g_free(work->track);
        work->track = track ? g_strdup(track->name) : NULL;
    }
    g_autofree char *id = choose_student(work, bank, choices.student, error);
    return id && work_add_starters(work, bank, added, error) &&
           write_student(work, bank, id, error);
}

Work *work_init(const char *folder, Bank *bank, WorkChoices choices, guint *added, GError **error)
{
    if (choices.track && !bank_check_track_name(bank, choices.track, error))
        return NULL;
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        fail(error, errno == ENOTDIR ? FAILURE_USAGE : FAILURE_MACHINE, "cannot make %s: %s",
             folder, g_strerror(errno));
        return NULL;
    }
    const Track *track = bank_track(bank, choices.track);
    if (track && !choices.language)
        choices.language = track->language;
    bank->language = choices.language ? choices.language : bank->language;
    bool changes_track = false;
    g_autoptr(Work) work = settle(folder, bank, choices, added, &changes_track, error)
                               ? work_open(folder, error)
                               : NULL;
    // Another track starts at its first exercise that is not done.
    return work && (!changes_track || work_record_place(work, NULL, error)) ? g_steal_pointer(&work)
                                                                            : NULL;
}
