#include "grade/assignment.h"

#include "bank/reader.h"
#include "bank/tiers.h"
#include "base/cache.h"

enum { OWN_POINTS = -1, MOST_POINTS = 1000000 };

static void require(Item *item, const SourceLanguage *language)
{
    if (!language)
        return;
    g_free(item->language);
    item->language = g_strdup(language->key);
}

static void assign(Terms *terms, const GPtrArray *ids, double points, bool partial,
                   const cJSON *bonus, const SourceLanguage *language)
{
    for (guint i = 0; i < ids->len; i++) {
        const int index = terms_index_of(terms, ids->pdata[i]);
        Item *item = index < 0 ? terms_add_item(terms) : terms->items->pdata[index];
        if (index < 0)
            item->id = g_strdup(ids->pdata[i]);
        if (index < 0 || points >= 0)
            item->points = points;
        item->partial = partial;
        require(item, language);
        item->is_bonus = bonus ? cJSON_IsTrue(bonus) : item->is_bonus;
    }
}

static void read_entry(Reader *reader, const Bank *bank, const cJSON *entry, bool partial,
                       const SourceLanguage *language, Terms *terms)
{
    const bool detailed = !cJSON_IsString(entry);
    if (detailed && !read_object(reader, entry, "id points partial bonus language"))
        return;
    const cJSON *name = detailed ? read_required(reader, entry, "id") : entry;
    const char *const names[] = {read_string(reader, name), NULL};
    const double points = read_up_to(reader, json_get(entry, "points"), OWN_POINTS, MOST_POINTS);
    const cJSON *bonus = json_get(entry, "bonus");
    read_flag(reader, bonus, false);
    g_autoptr(GError) unknown = NULL;
    g_autoptr(GPtrArray) ids = *names ? bank_select(bank, names, &unknown) : NULL;
    const SourceLanguage *own = read_language(reader, json_get(entry, "language"));
    if (ids)
        assign(terms, ids, points, read_flag(reader, json_get(entry, "partial"), partial), bonus,
               own ? own : language);
    if (unknown)
        reader_fault(reader, name, "%s", unknown->message);
}

static bool read_file(const Bank *bank, const AssignmentOptions *options, Terms *terms,
                      GError **error)
{
    g_autoptr(JsonFile) file = json_read(options->file, error);
    if (!file)
        return false;
    Reader reader = {.files = {file}};
    const cJSON *root = file->root;
    if (!read_format(&reader, root) ||
        !read_object(&reader, root,
                     "$schema format title language partial exercises late students timed"))
        return reader_finish(&reader, error);
    terms->title = g_strdup(read_string(&reader, json_get(root, "title")));
    const bool partial = read_flag(&reader, json_get(root, "partial"), false) || options->partial;
    const SourceLanguage *language = read_language(&reader, json_get(root, "language"));
    const cJSON *list = read_required(&reader, root, "exercises");
    for (const cJSON *entry = read_list(&reader, list, 1, G_MAXINT) ? list->child : NULL; entry;
         entry = entry->next)
        read_entry(&reader, bank, entry, partial, language, terms);
    const bool is_timed = read_flag(&reader, json_get(root, "timed"), true);
    for (guint i = 0; i < terms->items->len; i++)
        ((Item *)terms->items->pdata[i])->is_untimed = !is_timed;
    policy_read(&reader, root, terms->policy);
    return reader_finish(&reader, error);
}

static bool read_names(const Bank *bank, const AssignmentOptions *options, Terms *terms,
                       GError **error)
{
    g_autofree char *all = options->names ? g_strjoinv(",", (char **)options->names) : NULL;
    g_auto(GStrv) names = all ? g_regex_split_simple("[,\\s]+", g_strstrip(all), 0, 0) : NULL;
    g_autoptr(GPtrArray) ids = bank_select(bank, (const char *const *)names, error);
    if (ids)
        assign(terms, ids, OWN_POINTS, options->partial, NULL, NULL);
    return ids != NULL;
}

static bool read_earlier(const Bank *bank, const AssignmentOptions *options, Terms *terms,
                         GError **error)
{
    terms->title = g_strdup(options->earlier->title);
    policy_copy(terms->policy, options->earlier->policy);
    for (guint i = 0; i < options->earlier->items->len; i++) {
        const Item *old = terms_item(options->earlier, i);
        if (!g_ptr_array_find_with_equal_func(bank->ids, old->id, g_str_equal, NULL))
            return fail(error, FAILURE_USAGE,
                        "the --out folder's assignment has %s, and the bank %s does not; name its "
                        "bank with --bank",
                        old->id, bank->root);
        Item *item = terms_add_item(terms);
        item->id = g_strdup(old->id);
        item->points = old->points;
        item->is_bonus = old->is_bonus;
        item->is_untimed = old->is_untimed;
        item->language = g_strdup(old->language);
        item->partial = options->partial || (old->partial && !options->drops_partial);
    }
    return true;
}

static void describe(Item *item, const Exercise *exercise)
{
    item->title = g_strdup(exercise->title);
    item->digest = exercise_digest(exercise);
    item->is_quiz = exercise->kind != KIND_CODE;
    item->has_variants = exercise->has_variants;
    item->partial &= !item->is_quiz;
    item->languages = exercise->languages;
    if (item->is_quiz)
        g_clear_pointer(&item->language, g_free);
    FOR_EACH_LANGUAGE (language)
        if (!item->is_quiz && exercise_has_language(exercise, language))
            g_ptr_array_add(item->starters, g_strdup(exercise->kernels.in[language->index]->text));
    if (exercise->tier_count > 0)
        g_ptr_array_add(item->tiers, g_strdup(RIGHT_TIER));
    for (guint i = 0; i < exercise->tier_count; i++)
        if (!item->is_untimed || exercise->tiers[i].time == 0)
            g_ptr_array_add(item->tiers, g_strdup(exercise->tiers[i].name));
    item->points = item->points < 0 ? exercise->points : item->points;
}

static bool check_language(const Item *item, const Exercise *exercise, GError **error)
{
    const SourceLanguage *required = item_required_language(item);
    return !required || exercise_has_language(exercise, required) ||
           fail(error, FAILURE_USAGE,
                "the assignment requires %s, and %s has no starter in it; leave the exercise out, "
                "or "
                "give its entry \"language\": \"%s\"",
                required->name, item->id, exercise->language->key);
}

GPtrArray *assignment_read(const Bank *bank, const AssignmentOptions *options, Terms *terms,
                           GError **error)
{
    if (!(options->file                         ? read_file
          : options->earlier && !options->names ? read_earlier
                                                : read_names)(bank, options, terms, error))
        return NULL;
    g_autoptr(GPtrArray) exercises = g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    while (exercises->len < terms->items->len) {
        Item *item = terms->items->pdata[exercises->len];
        g_autoptr(Exercise) exercise = exercise_load(bank, item->id, error);
        if (!exercise)
            return NULL;
        // Grading a quiz would give away the answer that a published bank keeps back.
        if (bank->is_published && exercise->kind != KIND_CODE) {
            g_ptr_array_remove_index(terms->items, exercises->len);
            continue;
        }
        require(item, options->language);
        describe(item, exercise);
        if (!check_language(item, exercise, error))
            return NULL;
        cache_key_add_text(digest, item->digest);
        g_ptr_array_add(exercises, g_steal_pointer(&exercise));
    }
    terms->bank = g_canonicalize_filename(bank->root, NULL);
    terms->bank_digest = g_strdup(g_checksum_get_string(digest));
    terms->published = bank->is_published;
    if (exercises->len > 0)
        return g_steal_pointer(&exercises);
    fail(error, FAILURE_USAGE, "there is no exercise to grade%s",
         bank->is_published ? ": a published bank cannot grade quizzes" : "");
    return NULL;
}
