#include "grade/shard.h"

#include "bank/reader.h"
#include "base/files.h"
#include "base/text.h"
#include "grade/stored_result.h"

enum { SHARD_SIZE_LIMIT = 1 << 30, MOST_NAMED = 20 };

typedef struct {
    Record *record;
    Terms *terms;      // the first shard's
    const char *first; // its path
    GHashTable *paths; // by shard number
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

static void import(Record *record, const cJSON *object, guint position)
{
    g_autoptr(Submission) submission = codec_read(submission_fields, object, submission_new());
    submission_save(submission, record, position);
    const cJSON *verdicts = json_get(object, "verdicts"), *stored = NULL;
    cJSON_ArrayForEach (stored, verdicts)
        if (stored->string)
            stored_result_save(record, stored->string, stored);
}

static bool same_assignment(const Terms *a, const Terms *b)
{
    bool same = a->items->len == b->items->len;
    for (guint i = 0; same && i < a->items->len; i++) {
        const Item *first = terms_item(a, i), *second = terms_item(b, i);
        same = g_str_equal(first->id, second->id) && first->points == second->points &&
               first->partial == second->partial;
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
        import(merger->record, json_get(entry, SHARD_MEMBER), (guint)i);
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

Terms *shards_merge(const char *const *paths, Record *record, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Merger merger = {.record = record, .paths = seen};
    record_begin(record);
    record_clear(record, TABLE_SUBMISSIONS);
    bool merged = true;
    for (; merged && *paths; paths++)
        merged = merge_one(&merger, *paths, error);
    g_autoptr(Terms) terms = merger.terms;
    if (!merged || !terms || !check_none_missing(&merger, error))
        return NULL;
    terms->shard = terms->shards = 0;
    terms->count = terms->class_size;
    terms_save(terms, record);
    return record_commit(record, error) ? g_steal_pointer(&terms) : NULL;
}
