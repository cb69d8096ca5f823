#include "grade/shard.h"

#include "bank/reader.h"
#include "base/files.h"
#include "base/text.h"
#include "grade/remembered.h"
#include "grade/stored_result.h"

enum { SHARD_SIZE_LIMIT = 1 << 30, MOST_NAMED = 20 };

typedef struct {
    Record *record;
    Terms *terms;            // the first shard's
    const char *first;       // its path
    GHashTable *paths;       // by shard number
    GHashTable *submissions; // by position
} Merger;

cJSON *shard_export(Record *record, const Submission *submission)
{
    cJSON *object = codec_write(submission_fields, submission);
    cJSON *verdicts = cJSON_AddObjectToObject(object, "verdicts");
    for (guint i = 0; i < submission->pieces->len; i++) {
        const Piece *piece = submission->pieces->pdata[i];
        if (piece->key)
            cJSON_AddItemToObject(verdicts, piece->key, stored_result_load(record, piece->key));
    }
    return object;
}

static void import(const Merger *merger, const cJSON *object, guint position)
{
    g_hash_table_insert(merger->submissions, GUINT_TO_POINTER(position),
                        codec_read(submission_fields, object, submission_new()));
    const cJSON *verdicts = json_get(object, "verdicts"), *stored = NULL;
    cJSON_ArrayForEach (stored, verdicts)
        if (stored->string)
            stored_result_save(merger->record, stored->string, stored);
}

static bool same_assignment(const Terms *a, const Terms *b)
{
    bool same = a->items->len == b->items->len && policy_equal(a->policy, b->policy);
    for (guint i = 0; same && i < a->items->len; i++) {
        const Item *first = terms_item(a, i), *second = terms_item(b, i);
        same = g_str_equal(first->id, second->id) && first->points == second->points &&
               first->partial == second->partial && first->is_bonus == second->is_bonus &&
               first->is_untimed == second->is_untimed;
    }
    return same;
}

// NULL when they agree. Devices may differ: a verdict holds on any.
static const char *difference(const Terms *a, const Terms *b)
{
    if (a->shards != b->shards)
        return "the number of shards";
    if (a->seed != b->seed)
        return "the seed";
    if (!same_assignment(a, b))
        return "the assignment";
    if (!g_str_equal(a->bank_digest, b->bank_digest))
        return "the bank";
    if (!g_str_equal(a->class_digest, b->class_digest) || a->class_size != b->class_size)
        return "the class's files";
    if (a->timeout != b->timeout || a->outputs_only != b->outputs_only)
        return "--timeout or --outputs-only";
    return g_str_equal(a->version, b->version) ? NULL : "the version of gpuquiz";
}

static JsonFile *read_shard(const char *path, GError **error)
{
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *name = g_build_filename(path, is_folder ? RESULTS_FILE : NULL, NULL);
    if (is_folder && !g_file_test(name, G_FILE_TEST_EXISTS)) {
        fail(error, FAILURE_USAGE, "%s holds no finished shard: it has no " RESULTS_FILE, path);
        return NULL;
    }
    g_autoptr(GBytes) bytes = file_read(name, SHARD_SIZE_LIMIT, error);
    g_autoptr(JsonFile) file = bytes ? json_parse(bytes, name, error) : NULL;
    Reader reader = {.files = {file}};
    if (file)
        read_format(&reader, file->root);
    return file && reader_finish(&reader, error) ? g_steal_pointer(&file) : NULL;
}

static bool admit(Merger *merger, const char *path, const Terms *terms, GError **error)
{
    if (terms->shard == 0 || terms->shard > terms->shards)
        return fail(error, FAILURE_USAGE, "%s was not written by `gpuquiz grade --shard`", path);
    const char *differs = merger->terms ? difference(merger->terms, terms) : NULL;
    if (differs)
        return fail(error, FAILURE_USAGE, "%s and %s are not of one grading: they differ in %s",
                    merger->first, path, differs);
    const char *twin = g_hash_table_lookup(merger->paths, GUINT_TO_POINTER(terms->shard));
    if (twin)
        return fail(error, FAILURE_USAGE, "%s and %s are both shard %u/%u", twin, path,
                    terms->shard, terms->shards);
    g_hash_table_insert(merger->paths, GUINT_TO_POINTER(terms->shard), (gpointer)path);
    return true;
}

static bool merge_one(Merger *merger, const char *path, GError **error)
{
    g_autoptr(JsonFile) file = read_shard(path, error);
    g_autoptr(Terms) terms = file ? codec_read(terms_fields, file->root, terms_new()) : NULL;
    if (!terms || !admit(merger, path, terms, error))
        return false;
    const cJSON *list = json_get(file->root, "submissions");
    const cJSON *entry = cJSON_IsArray(list) ? list->child : NULL;
    for (guint64 i = terms->shard - 1; i < terms->class_size; i += terms->shards) {
        if (!entry || !json_get(entry, SHARD_MEMBER))
            return fail(error, FAILURE_USAGE, "%s lacks some of its submissions", path);
        import(merger, json_get(entry, SHARD_MEMBER), (guint)i);
        entry = entry->next;
    }
    if (merger->terms) {
        merger->terms->unconfined |= terms->unconfined;
        merger->terms->judged += terms->judged;
        return true;
    }
    merger->first = path;
    merger->terms = g_steal_pointer(&terms);
    return true;
}

static bool check_none_missing(const Merger *merger, GError **error)
{
    const guint shards = merger->terms->shards, missing = shards - g_hash_table_size(merger->paths);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint shard = 1, named = 0; named < MIN(missing, MOST_NAMED); shard++)
        if (!g_hash_table_contains(merger->paths, GUINT_TO_POINTER(shard)))
            g_string_append_printf(names, "%s%u/%u", named++ ? ", " : "", shard, shards);
    return missing == 0 || fail(error, FAILURE_USAGE, "missing shard%s: %s%s", text_plural(missing),
                                names->str, missing > MOST_NAMED ? " and more" : "");
}

static GPtrArray *take_in_order(const Merger *merger)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    for (gpointer next = NULL;
         g_hash_table_steal_extended(merger->submissions, GUINT_TO_POINTER(all->len), NULL, &next);)
        g_ptr_array_add(all, next);
    return all;
}

Terms *shards_merge(const char *const *paths, Record *record, const RerunOptions *options,
                    GError **error)
{
    g_autoptr(Rerun) rerun = rerun_open(record, options, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_position =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)submission_free);
    Merger merger = {.record = record, .paths = seen, .submissions = by_position};
    record_begin(record);
    bool merged = rerun != NULL;
    for (; merged && *paths; paths++)
        merged = merge_one(&merger, *paths, error);
    g_autoptr(Terms) terms = merger.terms;
    if (!merged || !terms || !check_none_missing(&merger, error))
        return NULL;
    terms->shard = terms->shards = 0;
    g_autoptr(GPtrArray) submissions = take_in_order(&merger);
    if (!rerun_check(rerun, terms, error) || !rerun_combine(rerun, terms, submissions, error))
        return NULL;
    remembered_save(record, NULL);
    rerun_save(rerun, terms, submissions, false);
    return record_commit(record, error) ? g_steal_pointer(&terms) : NULL;
}
