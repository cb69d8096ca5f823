#include "grade/schedule.h"

#include "base/cache.h"
#include "base/parallel.h"
#include "grade/match.h"
#include "grade/partial.h"
#include "grade/stored_result.h"
#include "judge/code.h"
#include "judge/question.h"

// Change this when stored results would be scored otherwise, so that they are judged again.
#define SCORING_RULES "complete cases, beyond the starter"

// What all the work on one exercise shares. It is freed after the last, so memory stays flat.
typedef struct {
    const Exercise *exercise;
    const Item *item;
    GPtrArray *jobs;
    GMutex lock, starter_lock;
    gint remaining;
    AnswerKey *key;
    Result *starters[SOURCE_LANGUAGES]; // for credit by case
    Question *question;                 // unless it has variants
} Batch;

typedef struct {
    Batch *batch;
    const Piece *piece;
    const char *variant;
    const SourceLanguage *language;
} Job;

typedef struct {
    const Workload *schedule;
    GPtrArray *jobs;
    GPtrArray *retries; // jobs to do again, one at a time; NULL while that is under way
    GMutex lock;
    guint done, total;
    GError *failure;
} Queue;

// The hash of all that a verdict depends on, short of the work itself.
static GChecksum *conditions(const Workload *schedule, guint index)
{
    const Judge *judge = schedule->judge;
    GChecksum *sum = g_checksum_new(G_CHECKSUM_SHA256);
    const bool flags[] = {judge->options.outputs_only, judge->options.every_case,
                          judge->fallback != NULL, schedule->terms->unconfined,
                          terms_item(schedule->terms, index)->partial};
    cache_key_add_text(sum, SCORING_RULES);
    cache_key_add(sum, flags, sizeof flags);
    cache_key_add(sum, &judge->options.timeout, sizeof judge->options.timeout);
    cache_key_add_text(sum, judge->machine->tools_fingerprint);
    cache_key_add_text(sum, judge->device->info.name);
    cache_key_add_text(sum, judge->device->info.driver_version);
    cache_key_add_text(sum, tool_label(judge->card));
    cache_key_add_text(sum, terms_item(schedule->terms, index)->digest);
    cache_key_add_text(sum, terms_item(schedule->terms, index)->language);
    return sum;
}

// Work of an earlier run is no longer on disk, but its result holds the source or the answer. A
// file that was no text has neither, and keeps its result. Returns whether there is work to judge.
static bool recover(Record *record, Piece *piece, const char *old_key)
{
    if (piece->answer || record_has(record, TABLE_FILES, piece->digest))
        return true;
    g_autoptr(cJSON) stored = stored_result_load(record, old_key);
    g_autoptr(Result) result = stored ? stored_result_read(stored) : NULL;
    if (result && result->source)
        record_put_text(record, TABLE_FILES, piece->digest, result->source);
    else if (result && result->given)
        piece->answer = g_strdup(result->given);
    else if (result)
        stored_result_save(record, piece->key, stored);
    return result && (result->source || result->given);
}

// A file that was chosen with --use may have any name.
static const SourceLanguage *piece_language(const Piece *piece, const Batch *batch)
{
    const SourceLanguage *named = piece->file ? kernel_language(piece->file) : NULL;
    const SourceLanguage *required = item_required_language(batch->item);
    return named ? named : required ? required : batch->exercise->language;
}

static void gather_jobs(const Workload *schedule, const GPtrArray *submissions, guint index,
                        Batch *batch)
{
    g_autoptr(GChecksum) shared = conditions(schedule, index);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < submissions->len; i++) {
        const Submission *submission = submissions->pdata[i];
        Piece *piece = submission_piece(submission, batch->exercise->id);
        if (!piece || !piece->digest)
            continue;
        const Job job = {batch, piece, batch->exercise->has_variants ? submission->variant : NULL,
                         piece_language(piece, batch)};
        g_autoptr(GChecksum) sum = g_checksum_copy(shared);
        cache_key_add_text(sum, piece->digest);
        cache_key_add_text(sum, job.variant);
        cache_key_add_text(sum, job.language->key);
        g_autofree char *old_key = piece->key;
        piece->key = g_strdup_printf("%" G_GUINT64_FORMAT ":%s", schedule->terms->seed,
                                     g_checksum_get_string(sum));
        if (g_hash_table_contains(seen, piece->key) ||
            record_has(schedule->record, TABLE_VERDICTS, piece->key) ||
            (old_key && !recover(schedule->record, piece, old_key)))
            continue;
        g_hash_table_add(seen, piece->key);
        g_ptr_array_add(batch->jobs, g_memdup2(&job, sizeof job));
    }
    batch->remaining = (gint)batch->jobs->len;
}

// Exercise by exercise, except that each one's first job goes ahead. That job works out the answer
// key, for which every other core would otherwise wait.
static GPtrArray *order_jobs(const Batch *batches, guint count, guint cores)
{
    GPtrArray *order = g_ptr_array_new();
    guint ahead = 0, opened = 0;
    for (guint i = 0; i < count; i++) {
        for (; ahead < count && opened <= cores; ahead++) {
            if (batches[ahead].jobs->len > 0)
                g_ptr_array_add(order, batches[ahead].jobs->pdata[0]);
            opened += batches[ahead].jobs->len > 0;
        }
        for (guint j = 1; j < batches[i].jobs->len; j++)
            g_ptr_array_add(order, batches[i].jobs->pdata[j]);
        opened -= batches[i].jobs->len > 0;
    }
    return order;
}

static AnswerKey *shared_key(Batch *batch, const Judge *judge, GError **error)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&batch->lock);
    if (!batch->key)
        batch->key = answer_key_new(judge, batch->exercise, error);
    return batch->key;
}

static const Result *shared_starter(Batch *batch, const Source *starter, GError **error)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&batch->starter_lock);
    Result **result = &batch->starters[starter->language->index];
    if (!*result)
        *result = judge_source(batch->key, starter->path, starter->text, error);
    return *result;
}

// Makes the score a share of the points.
static bool give_share(Result *result, Batch *batch, GError **error)
{
    const Source *given = forms_choose(&batch->exercise->kernels, result_language(result));
    const bool is_starter =
        result->verdict != VERDICT_PASS && g_strcmp0(result->source, given->text) == 0;
    if (is_starter)
        result_note(result, "This is the starter, unchanged.");
    result->score = result->verdict == VERDICT_PASS;
    if (is_starter || !batch->item->partial)
        return true;
    const bool needs_starter = partial_needs_starter(result);
    const Result *starter = needs_starter ? shared_starter(batch, given, error) : NULL;
    partial_score(result, starter);
    return starter || !needs_starter;
}

static Result *judge_kernel(const Workload *schedule, const Job *job, GError **error)
{
    const SourceLanguage *required = item_required_language(job->batch->item);
    if (required && required != job->language) {
        g_autofree char *why =
            g_strdup_printf("This assignment must be written in %s, in a %s file. This file is %s.",
                            required->name, required->extension, job->language->name);
        return result_without_run(VERDICT_BUILD_ERROR, why);
    }
    AnswerKey *key = shared_key(job->batch, schedule->judge, error);
    g_autoptr(GBytes) bytes = record_get(schedule->record, TABLE_FILES, job->piece->digest);
    g_autofree char *file = g_strconcat(job->batch->exercise->id, job->language->extension, NULL);
    g_autoptr(Result) result = key && bytes ? judge_bytes(key, file, bytes, error) : NULL;
    return result && give_share(result, job->batch, error) ? g_steal_pointer(&result) : NULL;
}

static Question *solved(const Judge *judge, const Job *job, GError **error)
{
    g_autoptr(Question) question = question_new(job->batch->exercise, job->variant, error);
    return question && question_solve(question, judge, error) ? g_steal_pointer(&question) : NULL;
}

static const Question *shared_question(const Judge *judge, const Job *job, GError **error)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&job->batch->lock);
    if (!job->batch->question)
        job->batch->question = solved(judge, job, error);
    return job->batch->question;
}

static Result *judge_answer(const Workload *schedule, const Job *job, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Question) own = job->variant ? solved(schedule->judge, job, &cause) : NULL;
    const Question *question = job->variant ? own : shared_question(schedule->judge, job, &cause);
    if (question)
        return question_judge(question, job->piece->answer);
    // A variant that fails is one student's, and must not stop the others.
    if (cause->code == FAILURE_USAGE && !job->variant) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    g_autoptr(GArray) lack = findings_new();
    if (!judge_device_for(schedule->judge, job->batch->exercise, lack))
        return result_without_run(VERDICT_UNSUPPORTED, g_array_index(lack, Finding, 0).message);
    // The bank's faults quote the right answer.
    return result_without_run(VERDICT_ERROR, cause->code == FAILURE_USAGE
                                                 ? "This variant of the quiz is faulty."
                                                 : cause->message);
}

static void clear_batch(Batch *batch)
{
    g_clear_pointer(&batch->key, answer_key_free);
    FOR_EACH_LANGUAGE (language)
        g_clear_pointer(&batch->starters[language->index], result_free);
    g_clear_pointer(&batch->question, question_free);
}

// A GPU's time is not counted by process, so the other jobs' kernels may have used it up.
static bool may_have_been_crowded(const Workload *schedule, const Result *result)
{
    const Device *device =
        judge_device_in(schedule->judge, schedule->judge->device, result_language(result));
    for (guint i = 0; device && i < result->cases->len && !device_is_pocl(device); i++) {
        const CaseResult *test = result->cases->pdata[i];
        if (test->verdict == VERDICT_TIMEOUT && test->ran_on == device_label(device))
            return parallel_jobs(schedule->jobs) > 1;
    }
    return false;
}

static void conclude_job(Queue *queue, const Job *job, const Result *result, GError *error)
{
    g_autoptr(cJSON) stored = result ? stored_result_write(result) : NULL;
    if (stored)
        stored_result_save(queue->schedule->record, job->piece->key, stored);
    if (g_atomic_int_dec_and_test(&job->batch->remaining))
        clear_batch(job->batch);
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&queue->lock);
    if (error && !queue->failure)
        g_atomic_pointer_set(&queue->failure, g_error_copy(error));
    queue->schedule->progress(++queue->done, queue->total);
}

static void do_job(guint index, gpointer data)
{
    Queue *queue = data;
    const Workload *schedule = queue->schedule;
    Job *job = queue->jobs->pdata[index];
    if (g_atomic_pointer_get(&queue->failure) || !record_check(schedule->record, NULL))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result =
        (job->piece->answer ? judge_answer : judge_kernel)(schedule, job, &error);
    if (!result || !queue->retries || !may_have_been_crowded(schedule, result)) {
        conclude_job(queue, job, result, error);
        return;
    }
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&queue->lock);
    g_ptr_array_add(queue->retries, job);
}

bool schedule_run(const Workload *schedule, const GPtrArray *submissions, GError **error)
{
    const guint count = schedule->exercises->len;
    const guint cores = parallel_jobs(schedule->jobs);
    g_autofree Batch *batches = g_new0(Batch, count);
    for (guint i = 0; i < count; i++) {
        batches[i] = (Batch){schedule->exercises->pdata[i], terms_item(schedule->terms, i),
                             g_ptr_array_new_with_free_func(g_free)};
        gather_jobs(schedule, submissions, i, &batches[i]);
    }
    g_autoptr(GPtrArray) jobs = order_jobs(batches, count, cores);
    g_autoptr(GPtrArray) retries = g_ptr_array_new();
    Queue queue = {schedule, jobs, retries, .total = jobs->len};
    schedule->terms->judged = jobs->len;
    if (jobs->len > 0)
        schedule->progress(0, jobs->len);
    parallel_for(jobs->len, schedule->jobs, do_job, &queue);
    queue.jobs = g_steal_pointer(&queue.retries);
    parallel_for(retries->len, 1, do_job, &queue);
    for (guint i = 0; i < count; i++) {
        clear_batch(&batches[i]);
        g_ptr_array_unref(batches[i].jobs);
    }
    if (!queue.failure)
        return record_check(schedule->record, error);
    g_propagate_error(error, queue.failure);
    return false;
}
