#include "study/progress.h"

#include "bank/reader.h"
#include "base/files.h"

#define PROGRESS_FILE ".gpuquiz/progress.json"

struct Progress {
    const Work *work;
    WorkLock lock;
    GTree *states;      // ExerciseState by id
    GPtrArray *lessons; // the topics whose lessons have been read
    GPtrArray *skipped; // topics
    char *place;
    bool has_changed;
};

static gint compare_ids(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    return g_strcmp0(a, b);
}

static guint read_tally(Reader *reader, const cJSON *node)
{
    const double amount = read_amount(reader, node, 0);
    return (guint)MIN(amount, G_MAXINT);
}

static void read_state(Reader *reader, const cJSON *node, Progress *progress)
{
    read_object(reader, node, NULL);
    const ExerciseState state = {
        .verdict = read_word(reader, json_get(node, "verdict"), verdict_names, VERDICT_MISSING),
        .hints = read_tally(reader, json_get(node, "hints")),
        .asked = read_tally(reader, json_get(node, "asked")),
        .review = read_flag(reader, json_get(node, "review"), false),
        .missed = MIN(read_amount(reader, json_get(node, "missed"), 0), 1)};
    g_tree_insert(progress->states, g_strdup(node->string), g_memdup2(&state, sizeof state));
}

static void read_topics(Reader *reader, const cJSON *list, GPtrArray *topics)
{
    for (const cJSON *node = read_list(reader, list, 0, G_MAXINT) ? list->child : NULL; node;
         node = node->next)
        if (read_string(reader, node))
            g_ptr_array_add(topics, g_strdup(node->valuestring));
}

static bool read_fields(Progress *progress, const JsonFile *file, GError **error)
{
    Reader reader = {.files = {file}};
    if (!read_format(&reader, file->root))
        return reader_finish(&reader, error);
    const cJSON *exercises = json_get(file->root, "exercises");
    progress->place = g_strdup(read_string(&reader, json_get(file->root, "place")));
    for (const cJSON *node = read_object(&reader, exercises, NULL) ? exercises->child : NULL; node;
         node = node->next)
        read_state(&reader, node, progress);
    read_topics(&reader, json_get(file->root, "lessons"), progress->lessons);
    read_topics(&reader, json_get(file->root, "skipped"), progress->skipped);
    return reader_finish(&reader, error);
}

static Progress *load(const Work *work, WorkLock lock, GError **error)
{
    g_autoptr(Progress) progress = g_new(Progress, 1);
    *progress =
        (Progress){work, lock, g_tree_new_full(compare_ids, NULL, g_free, g_free),
                   g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *path = work_path(work, PROGRESS_FILE);
    if (!work->is_initialised || !g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&progress);
    g_autoptr(GError) cause = NULL;
    g_autoptr(JsonFile) file = json_read(path, &cause);
    if (file && read_fields(progress, file, &cause))
        return g_steal_pointer(&progress);
    fail(error, FAILURE_USAGE,
         "%s\nIf it cannot be mended, delete it: `gpuquiz check` finds your passes again.",
         cause->message);
    return NULL;
}

Progress *progress_read(const Work *work, GError **error)
{
    return load(work, NO_WORK_LOCK, error);
}

Progress *progress_begin(const Work *work, GError **error)
{
    return load(work, work->is_initialised ? work_lock(work) : NO_WORK_LOCK, error);
}

static gboolean add_state(gpointer id, gpointer value, gpointer exercises)
{
    const ExerciseState *state = value;
    cJSON *node = cJSON_AddObjectToObject(exercises, id);
    if (state->verdict != VERDICT_MISSING)
        json_add_text(node, "verdict", verdict_names[state->verdict]);
    if (state->hints)
        json_add_integer(node, "hints", state->hints);
    if (state->asked)
        json_add_integer(node, "asked", state->asked);
    if (state->review)
        cJSON_AddTrueToObject(node, "review");
    if (state->missed > 0)
        cJSON_AddNumberToObject(node, "missed", state->missed);
    return FALSE;
}

bool progress_commit(const Progress *progress, GError **error)
{
    if (!progress->has_changed || !progress->work->is_initialised)
        return true;
    g_autoptr(cJSON) root = cJSON_CreateObject();
    json_add_integer(root, "format", 1);
    json_add_text(root, "place", progress->place);
    json_add_texts(root, "lessons", progress->lessons);
    if (progress->skipped->len > 0)
        json_add_texts(root, "skipped", progress->skipped);
    g_tree_foreach(progress->states, add_state, cJSON_AddObjectToObject(root, "exercises"));
    g_autofree char *path = work_path(progress->work, PROGRESS_FILE), *text = json_format(root);
    return file_write(path, text, -1, error);
}

void progress_free(Progress *progress)
{
    if (progress->lock != NO_WORK_LOCK)
        work_unlock(progress->lock);
    g_tree_unref(progress->states);
    g_ptr_array_unref(progress->lessons);
    g_ptr_array_unref(progress->skipped);
    g_free(progress->place);
    g_free(progress);
}

ExerciseState progress_of(const Progress *progress, const char *id)
{
    const ExerciseState *state = g_tree_lookup(progress->states, id);
    return state ? *state : UNTOUCHED;
}

void progress_set(Progress *progress, const char *id, ExerciseState state)
{
    const ExerciseState old = progress_of(progress, id);
    if (old.verdict == state.verdict && old.hints == state.hints && old.asked == state.asked &&
        old.review == state.review && old.missed == state.missed)
        return;
    g_tree_insert(progress->states, g_strdup(id), g_memdup2(&state, sizeof state));
    progress->has_changed = true;
}

void progress_set_result(Progress *progress, const Result *result)
{
    const Verdict verdict = result->verdict;
    if (verdict_is_unjudged(verdict) || verdict == VERDICT_MISSING)
        return;
    ExerciseState state = progress_of(progress, result->id);
    state.verdict = verdict;
    const bool has_points = verdict == VERDICT_PASS && result->max_score > 0;
    state.missed = has_points ? 1 - result->score / result->max_score : 0;
    state.review |= verdict == VERDICT_WRONG_ANSWER;
    progress_set(progress, result->id, state);
}

const char *progress_place(const Progress *progress)
{
    return progress->place;
}

bool progress_has_lesson(const Progress *progress, const char *topic)
{
    return g_ptr_array_find_with_equal_func(progress->lessons, topic, g_str_equal, NULL);
}

const GPtrArray *progress_skipped(const Progress *progress)
{
    return progress->skipped;
}

bool progress_skips(const Progress *progress, const char *topic)
{
    return g_ptr_array_find_with_equal_func(progress->skipped, topic, g_str_equal, NULL);
}

void progress_set_skipped(Progress *progress, const char *topic, bool is_skipped)
{
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(progress->skipped, topic, g_str_equal, &index) ==
        is_skipped)
        return;
    if (is_skipped)
        g_ptr_array_add(progress->skipped, g_strdup(topic));
    else
        g_ptr_array_remove_index(progress->skipped, index);
    progress->has_changed = true;
}

bool work_record_result(const Work *work, const Result *result, GError **error)
{
    g_autoptr(Progress) progress = progress_begin(work, error);
    if (progress)
        progress_set_result(progress, result);
    return progress && progress_commit(progress, error);
}

bool work_record_hints(const Work *work, const char *id, guint shown, GError **error)
{
    g_autoptr(Progress) progress = progress_begin(work, error);
    if (!progress)
        return false;
    ExerciseState state = progress_of(progress, id);
    state.hints = MAX(state.hints, shown);
    progress_set(progress, id, state);
    return progress_commit(progress, error);
}

bool work_record_place(const Work *work, const char *id, GError **error)
{
    g_autoptr(Progress) progress = progress_begin(work, error);
    if (!progress)
        return false;
    progress->has_changed = g_strcmp0(progress->place, id) != 0;
    g_free(progress->place);
    progress->place = g_strdup(id);
    return progress_commit(progress, error);
}

bool work_record_lesson(const Work *work, const char *topic, GError **error)
{
    g_autoptr(Progress) progress = progress_begin(work, error);
    if (!progress)
        return false;
    progress->has_changed = !progress_has_lesson(progress, topic);
    g_ptr_array_add(progress->lessons, g_strdup(topic));
    return progress_commit(progress, error);
}

bool work_record_skipped(const Work *work, const char *topic, bool is_skipped, GError **error)
{
    g_autoptr(Progress) progress = progress_begin(work, error);
    if (progress)
        progress_set_skipped(progress, topic, is_skipped);
    return progress && progress_commit(progress, error);
}
