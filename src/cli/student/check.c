#include "cli/student/commands.h"

#include "base/parallel.h"
#include "judge/code.h"

static char *file;

typedef struct {
    Invocation *call;
    GPtrArray *exercises, *results;
    GHashTable *answers;
    GError **errors;
} Checking;

static Result *check_one(const Checking *checking, const Exercise *exercise, GError **error)
{
    const char *given =
        checking->answers ? g_hash_table_lookup(checking->answers, exercise->id) : NULL;
    if (exercise->kind != KIND_CODE && given) {
        g_autoptr(Question) question = may_reveal(exercise, error)
                                           ? pose_question(checking->call, exercise, true, error)
                                           : NULL;
        return question ? question_judge(question, given) : NULL;
    }
    g_autofree char *path = submitted_path(checking->call, exercise, file, error);
    g_autoptr(AnswerKey) key = path ? answer_key_new(checking->call->judge, exercise, error) : NULL;
    return key ? judge_file(key, path, error) : NULL;
}

static void check_task(guint index, gpointer data)
{
    const Checking *checking = data;
    checking->results->pdata[index] =
        check_one(checking, checking->exercises->pdata[index], &checking->errors[index]);
}

// A starter that nobody has touched is no attempt.
static bool is_attempted(const Checking *checking, const Exercise *exercise)
{
    if (exercise->kind != KIND_CODE)
        return !exercise->bank->is_published &&
               g_hash_table_contains(checking->answers, exercise->id);
    g_autofree char *path = work_kernel_path(checking->call->work, exercise->id);
    g_autofree char *source = source_read(path, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) && g_strcmp0(source, exercise->source) != 0;
}

static bool gather(Checking *checking, GError **error)
{
    Invocation *call = checking->call;
    g_autoptr(GPtrArray) ids = bank_select(call->bank, (const char *const *)call->args, error);
    for (guint i = 0; ids && i < ids->len; i++) {
        const bool named = call->arg_count == ids->len;
        g_autofree char *path = work_kernel_path(call->work, ids->pdata[i]);
        if (!named && !g_file_test(path, G_FILE_TEST_EXISTS) &&
            !g_hash_table_contains(checking->answers, ids->pdata[i]))
            continue;
        g_autoptr(Exercise) exercise = exercise_load(call->bank, ids->pdata[i], error);
        if (!exercise)
            return false;
        if (named || is_attempted(checking, exercise))
            g_ptr_array_add(checking->exercises, g_steal_pointer(&exercise));
    }
    return ids &&
           (checking->exercises->len > 0 ||
            fail(error, FAILURE_USAGE,
                 "nothing has been attempted in this folder; name an exercise, or start with "
                 "`gpuquiz init DIR`"));
}

static int run(Invocation *call, GError **error)
{
    if (!invocation_bank(call, error) || !invocation_work(call, error))
        return FAILURE_USAGE;
    if (file && (call->arg_count != 1 || !bank_find(call->bank, call->args[0], error)))
        return *error ? FAILURE_USAGE
                      : fail(error, FAILURE_USAGE, "--file goes with exactly one ID");
    g_autoptr(GHashTable) answers =
        file ? g_hash_table_new(NULL, NULL) : work_answers(call->work, error);
    g_autoptr(GPtrArray) exercises = g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    Checking checking = {call, exercises, results, answers, NULL};
    if (!answers || !gather(&checking, error) || !invocation_judge(call, error))
        return FAILURE_USAGE;
    g_autofree GError **errors = checking.errors = g_new0(GError *, exercises->len);
    g_ptr_array_set_size(results, (gint)exercises->len);
    parallel_for(exercises->len, call->jobs, check_task, &checking);
    for (guint i = 0; i < exercises->len; i++) {
        if (errors[i] && !*error)
            g_propagate_error(error, g_steal_pointer(&errors[i]));
        g_clear_error(&errors[i]);
    }
    return *error ? FAILURE_USAGE : print_results(call, results);
}

static const GOptionEntry options[] = {{"file", 0, 0, G_OPTION_ARG_FILENAME, &file,
                                        "Judge this file, not the work folder's", "KERNEL"},
                                       G_OPTION_ENTRY_NULL};

const Command check_command = {
    "check", "[ID...]",  "Judge your kernels; with no ID, all that you have attempted.",
    0,       ANY_NUMBER, USES_BANK | USES_WORK | USES_JUDGE | USES_SEED | USES_JOBS | USES_JSON,
    options, run};
