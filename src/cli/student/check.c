#include "cli/student/commands.h"

#include "bank/student.h"
#include "base/parallel.h"
#include "report/page.h"
#include "study/starters.h"

static char *file;

// A kernel or an answer to judge.
typedef struct {
    Exercise *exercise;
    char *path;
    const char *given;
    Result *result;
    GError *error;
} Job;

typedef struct {
    Invocation *call;
    GHashTable *answers;
    GArray *jobs;
} Checking;

static void clear_job(gpointer data)
{
    Job *job = data;
    result_free(job->result);
    exercise_free(job->exercise);
    g_free(job->path);
    g_clear_error(&job->error);
}

static void run_job(guint index, gpointer data)
{
    const Checking *checking = data;
    Job *job = &g_array_index(checking->jobs, Job, index);
    if (job->given) {
        g_autoptr(Question) question =
            pose_question(checking->call, job->exercise, true, &job->error);
        job->result = question ? question_judge(question, job->given) : NULL;
        return;
    }
    g_autoptr(AnswerKey) key = answer_key_new(checking->call->judge, job->exercise, &job->error);
    job->result = key ? judge_submitted(key, job->path, &job->error) : NULL;
    const Work *work = checking->call->work;
    g_autofree char *other = job->result && !file && !work_has_attempt(work, job->exercise)
                                 ? work_other_attempt(work, job->exercise, job->path)
                                 : NULL;
    if (other)
        result_note(job->result, "Your work in %s is kept, and `gpuquiz check %s` judges it.",
                    source_language_of(other)->name, other);
}

static bool has_job(const Checking *checking, const char *id, const char *path)
{
    for (guint i = 0; i < checking->jobs->len; i++) {
        const Job *job = &g_array_index(checking->jobs, Job, i);
        if (g_str_equal(job->exercise->id, id) && g_strcmp0(job->path, path) == 0)
            return true;
    }
    return false;
}

// Takes over the exercise.
static bool add_job(Checking *checking, Exercise *exercise, const char *kernel, GError **error)
{
    Job job = {exercise};
    if (exercise->kind != KIND_CODE && !kernel)
        job.given = g_hash_table_lookup(checking->answers, exercise->id);
    if (!job.given)
        job.path = submitted_path(checking->call, exercise, kernel, error);
    const bool is_possible = job.given ? may_reveal(exercise, error) : job.path != NULL;
    if (is_possible && !has_job(checking, exercise->id, job.path))
        g_array_append_val(checking->jobs, job);
    else
        clear_job(&job);
    return is_possible;
}

static bool has_kernel(const Work *work, const char *id)
{
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *path = work_form_path(work, id, language);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

// After a change of language, the work in the old one is checked until there is some in the new.
static char *attempted_path(const Work *work, const Exercise *exercise)
{
    g_autofree char *path = work_kernel_path(work, exercise);
    return work_has_attempt(work, exercise) ? g_steal_pointer(&path)
                                            : work_other_attempt(work, exercise, path);
}

static bool add_attempts(Checking *checking, const GPtrArray *ids, GError **error)
{
    const Invocation *call = checking->call;
    for (guint i = 0; i < ids->len; i++) {
        const bool is_answered =
            !call->bank->is_published && g_hash_table_contains(checking->answers, ids->pdata[i]);
        if (!is_answered && !has_kernel(call->work, ids->pdata[i]))
            continue;
        g_autoptr(Exercise) exercise = exercise_load(call->bank, ids->pdata[i], error);
        if (!exercise)
            return false;
        g_autofree char *path =
            exercise->kind == KIND_CODE ? attempted_path(call->work, exercise) : NULL;
        if (exercise->kind == KIND_CODE ? path != NULL : is_answered)
            add_job(checking, g_steal_pointer(&exercise), path, NULL);
    }
    return true;
}

// An exercise is judged as it stands. Of a topic, only the attempts are.
static bool add_named(Checking *checking, const char *name, GError **error)
{
    Invocation *call = checking->call;
    g_autoptr(GPtrArray) ids = NULL;
    if (!file && !kernel_file(name)) {
        ids = bank_select(call->bank, (const char *const[]){name, NULL}, error);
        if (!ids)
            return false;
        if (ids->len > 1 || ids->pdata[0] != bank_find(call->bank, name, NULL))
            return add_attempts(checking, ids, error);
    }
    const char *id = find_id(call, name, error);
    Exercise *exercise = id ? exercise_load(call->bank, id, error) : NULL;
    return exercise && add_job(checking, exercise, file ? file : kernel_file(name), error);
}

// In an answers.json written by hand, a slip in an id would otherwise show only in the grade.
static void mention_stray_answers(const Checking *checking)
{
    g_auto(Page) page = page_for(stderr);
    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(checking->answers), (GCompareFunc)g_strcmp0);
    for (const GList *key = keys; key; key = key->next) {
        g_autoptr(GError) error = NULL;
        const char *name = key->data, *id = bank_find(checking->call->bank, name, &error);
        if (!id)
            page_say(&page, STYLE_WARNING, ANSWERS_FILE ": %s", error->message);
        else if (!g_str_equal(id, name))
            page_say(&page, STYLE_WARNING, ANSWERS_FILE ": \"%s\" was not checked; write \"%s\"",
                     name, id);
    }
    page_flush(&page, stderr);
}

static bool gather(Checking *checking, GError **error)
{
    const Invocation *call = checking->call;
    if (call->arg_count == 0)
        mention_stray_answers(checking);
    if (call->arg_count == 0 && !add_attempts(checking, call->bank->ids, error))
        return false;
    for (guint i = 0; i < call->arg_count; i++)
        if (!add_named(checking, call->args[i], error))
            return false;
    return checking->jobs->len > 0 ||
           fail(error, FAILURE_USAGE, "nothing has been attempted %s; name an exercise, or %s",
                call->arg_count ? "there" : "in this folder",
                call->work->is_initialised ? "edit a starter" : "start with `gpuquiz init DIR`");
}

// An old answer does not undo what later practice has shown.
static bool counts_as_progress(const Work *work, const Progress *progress, const Job *job)
{
    const char *id = job->exercise->id;
    if (!job->given)
        return work_owns_kernel(work, job->exercise, job->path);
    const ExerciseState state = progress_of(progress, id);
    return state.verdict == VERDICT_MISSING ||
           (job->result->verdict == VERDICT_PASS && !job->exercise->has_variants);
}

static bool record(const Checking *checking, GError **error)
{
    const Work *work = checking->call->work;
    g_autoptr(Progress) progress = progress_begin(work, error);
    for (guint i = 0; progress && i < checking->jobs->len; i++) {
        const Job *job = &g_array_index(checking->jobs, Job, i);
        if (job->result && counts_as_progress(work, progress, job))
            progress_set_result(progress, job->result);
    }
    return progress && progress_commit(progress, error);
}

// What could be judged is recorded and printed, whatever became of the rest.
static int conclude(const Checking *checking, GError **error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (guint i = 0; i < checking->jobs->len; i++) {
        Job *job = &g_array_index(checking->jobs, Job, i);
        if (job->result)
            g_ptr_array_add(results, job->result);
        else if (!*error)
            g_propagate_error(error, g_steal_pointer(&job->error));
    }
    record(checking, *error ? NULL : error);
    return results->len > 0 ? print_results(checking->call, results) : FAILURE_USAGE;
}

static int run(Invocation *call, GError **error)
{
    if (file && call->arg_count != 1)
        return fail(error, FAILURE_USAGE, "--file goes with exactly one ID");
    if (!invocation_work(call, error) || !invocation_bank(call, error))
        return FAILURE_USAGE;
    g_autoptr(GHashTable) answers =
        file ? g_hash_table_new(NULL, NULL) : work_answers(call->work, error);
    g_autoptr(GArray) jobs = g_array_new(FALSE, TRUE, sizeof(Job));
    g_array_set_clear_func(jobs, clear_job);
    Checking checking = {call, answers, jobs};
    if (!answers || !gather(&checking, error) || !invocation_judge(call, error))
        return FAILURE_USAGE;
    parallel_for(jobs->len, call->jobs, run_job, &checking);
    return conclude(&checking, error);
}

static const GOptionEntry options[] = {{"file", 0, 0, G_OPTION_ARG_FILENAME, &file,
                                        "Judge this file, not the work folder's", "KERNEL"},
                                       G_OPTION_ENTRY_NULL};

const Command check_command = {
    "check", "[ID...]",  "Judge your kernels; with no ID, all that you have attempted.",
    0,       ANY_NUMBER, USES_BANK | USES_WORK | USES_JUDGE | USES_SEED | USES_JOBS | USES_JSON,
    options, run};
