#include "grade/terms.h"

#include "bank/bank.h"
#include "grade/submission.h"

static gpointer item_new(void)
{
    Item *item = g_new0(Item, 1);
    item->starters = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    item->tiers = g_ptr_array_new_with_free_func(g_free);
    return item;
}

static void item_free(gpointer data)
{
    Item *item = data;
    g_free(item->id);
    g_free(item->title);
    g_free(item->digest);
    g_free(item->language);
    g_ptr_array_unref(item->starters);
    g_ptr_array_unref(item->tiers);
    g_free(item);
}

static void item_fields(Codec codec, gpointer data)
{
    Item *item = data;
    code_text(codec, "id", &item->id);
    code_text(codec, "title", &item->title);
    code_real(codec, "points", &item->points);
    code_flag(codec, "partial", &item->partial);
    code_flag(codec, "bonus", &item->is_bonus);
    code_flag(codec, "untimed", &item->is_untimed);
    code_texts(codec, "tiers", item->tiers);
    code_flag(codec, "quiz", &item->is_quiz);
    code_flag(codec, "variants", &item->has_variants);
    code_text_or_null(codec, "language", &item->language);
    code_text(codec, "sha256", &item->digest);
    code_texts(codec, "starters", item->starters);
}

static gpointer change_new(void)
{
    return g_new0(Change, 1);
}

static void change_free(gpointer data)
{
    Change *change = data;
    g_free(change->name);
    g_free(change->id);
    g_free(change);
}

static void code_score(Codec codec, const char *name, double *score)
{
    if (codec.reading ? json_get(codec.object, name) != NULL : *score >= 0)
        code_real(codec, name, score);
    else if (codec.reading)
        *score = -1;
}

static void change_fields(Codec codec, gpointer data)
{
    Change *change = data;
    code_text(codec, "name", &change->name);
    code_text(codec, "id", &change->id);
    code_score(codec, "before", &change->before);
    code_score(codec, "after", &change->after);
}

Terms *terms_new(void)
{
    Terms *terms = g_new0(Terms, 1);
    terms->items = g_ptr_array_new_with_free_func(item_free);
    terms->policy = policy_new();
    terms->strays = strays_new();
    terms->changes = g_ptr_array_new_with_free_func(change_free);
    terms->added = g_ptr_array_new_with_free_func(g_free);
    terms->kept = g_ptr_array_new_with_free_func(g_free);
    terms->removed = g_ptr_array_new_with_free_func(g_free);
    return terms;
}

void terms_free(Terms *terms)
{
    if (!terms)
        return;
    char *const texts[] = {terms->title,     terms->bank,   terms->bank_digest, terms->class_digest,
                           terms->version,   terms->device, terms->layout,      terms->driver,
                           terms->inspector, terms->date};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(terms->items);
    policy_free(terms->policy);
    g_ptr_array_unref(terms->strays);
    g_ptr_array_unref(terms->changes);
    g_ptr_array_unref(terms->added);
    g_ptr_array_unref(terms->kept);
    g_ptr_array_unref(terms->removed);
    g_free(terms);
}

void terms_fields(Codec codec, gpointer data)
{
    Terms *terms = data;
    code_text_or_null(codec, "title", &terms->title);
    code_text(codec, "date", &terms->date);
    code_wide(codec, "seed", &terms->seed);
    code_text(codec, "device", &terms->device);
    code_text(codec, "version", &terms->version);
    code_text(codec, "driver", &terms->driver);
    code_text_or_null(codec, "inspector", &terms->inspector);
    code_text(codec, "bank", &terms->bank);
    code_text(codec, "bank_sha256", &terms->bank_digest);
    code_text(codec, "class_sha256", &terms->class_digest);
    code_real(codec, "timeout", &terms->timeout);
    code_flag(codec, "outputs_only", &terms->outputs_only);
    code_flag(codec, "unconfined", &terms->unconfined);
    code_flag(codec, "published", &terms->published);
    code_flag(codec, "class", &terms->is_class);
    code_count(codec, "class_size", &terms->class_size);
    code_count(codec, "count", &terms->count);
    code_count(codec, "judged", &terms->judged);
    if (codec.reading || terms->shards) {
        code_count(codec, "shard", &terms->shard);
        code_count(codec, "shards", &terms->shards);
    }
    code_list(codec, "exercises", terms->items, item_new, item_fields);
    policy_fields(codec, terms->policy);
    code_text_or_null(codec, "layout", &terms->layout);
    code_strays(codec, terms->strays);
    code_flag(codec, "holds_unread", &terms->holds_unread);
    code_list(codec, "changes", terms->changes, change_new, change_fields);
    code_texts(codec, "added", terms->added);
    code_texts(codec, "kept", terms->kept);
    code_texts(codec, "removed", terms->removed);
    code_flag(codec, "policy_changed", &terms->has_new_policy);
}

void terms_drop_private_fields(cJSON *object)
{
    cJSON_DeleteItemFromObject(object, "named_students");
    for (cJSON *item = json_get(object, "exercises")->child; item; item = item->next)
        cJSON_DeleteItemFromObject(item, "starters");
}

const SourceLanguage *item_required_language(const Item *item)
{
    return item->language ? source_language_named(item->language, NULL) : NULL;
}

const Item *terms_item(const Terms *terms, guint index)
{
    return terms->items->pdata[index];
}

Item *terms_add_item(Terms *terms)
{
    Item *item = item_new();
    g_ptr_array_add(terms->items, item);
    return item;
}

int terms_index_of(const Terms *terms, const char *id)
{
    for (guint i = 0; i < terms->items->len; i++)
        if (g_str_equal(terms_item(terms, i)->id, id))
            return (int)i;
    return -1;
}

int terms_find(const Terms *terms, const char *name, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < terms->items->len; i++)
        g_ptr_array_add(ids, terms_item(terms, i)->id);
    const char *id = bank_find(&(Bank){.ids = ids}, name, error);
    g_prefix_error(error, "in this assignment: ");
    return id ? terms_index_of(terms, id) : -1;
}

double terms_max_score(const Terms *terms)
{
    double sum = 0;
    for (guint i = 0; i < terms->items->len; i++)
        sum += terms_item(terms, i)->is_bonus ? 0 : terms_item(terms, i)->points;
    return sum;
}

static const char *first_lacking(const Terms *terms, const Terms *other)
{
    for (guint i = 0; i < terms->items->len; i++)
        if (terms_index_of(other, terms_item(terms, i)->id) < 0)
            return terms_item(terms, i)->id;
    return NULL;
}

// Two banks may use the same ids for different exercises.
static bool shares_a_title(const Terms *old, const Terms *new)
{
    for (guint i = 0; i < old->items->len; i++) {
        const Item *item = terms_item(old, i);
        if (g_str_equal(item->title, terms_item(new, (guint)terms_index_of(new, item->id))->title))
            return true;
    }
    return false;
}

char *terms_difference(const Terms *old, const Terms *new)
{
    if (old->title && new->title && !g_str_equal(old->title, new->title))
        return g_strdup_printf("it is \"%s\", and this is \"%s\"", old->title, new->title);
    if (first_lacking(old, new))
        return g_strdup_printf("it has %s, and this one does not", first_lacking(old, new));
    if (first_lacking(new, old))
        return g_strdup_printf("it does not have %s", first_lacking(new, old));
    return g_str_equal(old->bank, new->bank) || shares_a_title(old, new)
               ? NULL
               : g_strdup_printf("its exercises are those of %s", old->bank);
}

bool terms_exist(Record *record)
{
    return record_has(record, TABLE_SETTINGS, "terms");
}

Terms *terms_load(Record *record, GError **error)
{
    g_autoptr(GBytes) stored = record_get(record, TABLE_SETTINGS, "terms");
    if (!stored && record_check(record, error))
        fail(error, FAILURE_USAGE, "this grading did not finish; run its `gpuquiz grade` again");
    g_autoptr(JsonFile) file = stored ? json_parse(stored, RECORD_FILE, error) : NULL;
    return file ? codec_read(terms_fields, file->root, terms_new()) : NULL;
}

void terms_save(const Terms *terms, Record *record)
{
    g_autoptr(cJSON) object = codec_write(terms_fields, terms);
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, terms->seed);
    record_put_json(record, TABLE_SETTINGS, "terms", object);
    record_put_text(record, TABLE_SETTINGS, "seed", seed);
    record_put_text(record, TABLE_SETTINGS, UNFINISHED_SEED, NULL);
}

void terms_drop_other_seeds(const Terms *terms, Record *record)
{
    g_autofree char *prefix = g_strdup_printf("%" G_GUINT64_FORMAT ":", terms->seed);
    record_keep_only(record, TABLE_VERDICTS, prefix);
    record_keep_only(record, TABLE_FAILURES, prefix);
}
