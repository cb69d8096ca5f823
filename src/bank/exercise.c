#include "bank/exercise.h"

#include "bank/case.h"
#include "bank/quiz_fields.h"
#include "base/cache.h"
#include "base/files.h"
#include "base/text.h"

const char *const kind_names[] = {"code", "predict", "statements", NULL};

#define COMMON_FIELDS "$schema format kind title prompt hints points language requires "
#define RUN_FIELDS "params defines buffers launches setup "

static const char *const fields_of_kind[] = {
    [KIND_CODE] = COMMON_FIELDS RUN_FIELDS "cases budget tunable checker",
    [KIND_PREDICT] = COMMON_FIELDS RUN_FIELDS "ask show choices variants misconceptions picture",
    [KIND_STATEMENTS] = COMMON_FIELDS "claims choices"};

char *source_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, SOURCE_SIZE_LIMIT, error);
    return bytes ? text_decode(bytes, path, true, error) : NULL;
}

char *read_source(Reader *reader, const cJSON *node, const char *path, bool required)
{
    if (!required && !g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    g_autoptr(GError) error = NULL;
    char *source = source_read(path, &error);
    if (!source)
        reader_fault(reader, node, "needs the kernel %s", error->message);
    return source;
}

guint32 read_language(Reader *reader, const cJSON *node, guint32 fallback)
{
    static const char *const names[] = {"1.2", "2.0", "3.0", NULL};
    const guint32 versions[] = {120, 200, 300, fallback};
    return versions[read_word(reader, node, names, 3)];
}

GStrv read_texts(Reader *reader, const cJSON *list)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (const cJSON *entry = read_list(reader, list, 0, 100) ? list->child : NULL; entry;
         entry = entry->next) {
        g_autofree char *text = read_prose(reader, entry);
        g_strv_builder_add(texts, text ? text : "");
    }
    return g_strv_builder_end(texts);
}

// False when the rest of the definition cannot be understood.
static bool read_summary(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->definition->root;
    if (!read_format(reader, root))
        return false;
    read_required(reader, root, "format");
    const guint unknown = G_N_ELEMENTS(fields_of_kind);
    const guint kind = read_word(reader, read_required(reader, root, "kind"), kind_names, unknown);
    exercise->kind = kind == unknown ? KIND_CODE : kind;
    exercise->title = read_string(reader, read_required(reader, root, "title"));
    exercise->points = read_amount(reader, json_get(root, "points"), 1);
    return kind != unknown;
}

static void read_tunables(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->definition->root, *all = json_get(root, "tunable");
    g_autoptr(GHashTable) none = params_new();
    for (const cJSON *range = read_object(reader, all, NULL) ? all->child : NULL; range;
         range = range->next) {
        if (!json_get(json_get(root, "params"), range->string))
            reader_fault(reader, range, "is not in \"params\"; give its usual value there");
        if (!read_list(reader, range, 2, 2))
            continue;
        Tunable tunable = {range->string, read_size(reader, range->child, none, 0, G_MAXINT), 0};
        tunable.high = read_size(reader, range->child->next, none, tunable.low, G_MAXINT);
        g_array_append_val(exercise->tunables, tunable);
    }
}

static void read_answers(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->answers ? exercise->answers->root : NULL;
    if (!root || !read_format(reader, root))
        return;
    read_object(reader, root,
                exercise->kind == KIND_CODE ? "$schema format explanation cases"
                                            : "$schema format explanation answer");
    exercise->explanation = read_prose(reader, json_get(root, "explanation"));
    exercise->stored_key = read_typed(reader, json_get(root, "answer"));
}

static void read_sources(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->definition->root;
    g_autofree char *shown = bank_path(exercise->bank, "kernels", exercise->id, ".cl");
    g_autofree char *support = bank_path(exercise->bank, "kernels", exercise->id, ".support.cl");
    g_autofree char *reference = bank_path(exercise->bank, "answers", exercise->id, ".cl");
    exercise->source = read_source(reader, root, shown, exercise->kind != KIND_STATEMENTS);
    exercise->support = read_source(reader, root, support, false);
    exercise->reference = read_source(reader, root, reference, false);
}

static void read_details(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->definition->root;
    read_object(reader, root, fields_of_kind[exercise->kind]);
    exercise->prompt = read_prose(reader, read_required(reader, root, "prompt"));
    exercise->hints = read_texts(reader, json_get(root, "hints"));
    exercise->requires = read_texts(reader, json_get(root, "requires"));
    static const char *const features[] = {"fp64", "fp16", "images", "int64_atomics", NULL};
    for (char **feature = exercise->requires; *feature; feature++)
        if (!g_strv_contains(features, *feature) && !g_str_has_prefix(*feature, "cl_"))
            reader_unknown(reader, json_get(root, "requires"), "feature", *feature, features);
    exercise->language = read_language(reader, json_get(root, "language"), 120);
    exercise->tunables = g_array_new(FALSE, TRUE, sizeof(Tunable));
    read_tunables(reader, exercise);
    read_answers(reader, exercise);
    read_sources(reader, exercise);
    read_quiz_fields(reader, exercise);
    g_autoptr(GPtrArray) cases = read_cases(reader, exercise, &(CaseOptions){.seed = 1});
    if (exercise->kind == KIND_PREDICT)
        check_prediction(reader, exercise, cases->pdata[0]);
}

static Exercise *load(const Bank *bank, const char *id, bool whole, GError **error)
{
    g_autoptr(Exercise) exercise = g_new0(Exercise, 1);
    exercise->bank = bank;
    exercise->id = g_strdup(id);
    g_autofree char *path = bank_path(bank, "exercises", id, ".json");
    exercise->definition = json_read(path, error);
    if (!exercise->definition)
        return NULL;
    g_autofree char *answers = whole ? bank_path(bank, "answers", id, ".json") : NULL;
    g_autoptr(GError) unreadable = NULL;
    if (answers && g_file_test(answers, G_FILE_TEST_EXISTS))
        exercise->answers = json_read(answers, &unreadable);
    Reader reader = {.files = {exercise->definition, exercise->answers}};
    if (unreadable) {
        reader.faults = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        g_ptr_array_add(reader.faults, g_strdup(unreadable->message));
    }
    if (read_summary(&reader, exercise) && whole)
        read_details(&reader, exercise);
    if (whole || !reader.faults)
        return reader_finish(&reader, error) ? g_steal_pointer(&exercise) : NULL;
    reader_finish(&reader, NULL);
    return load(bank, id, true, error); // for the whole story, misspelt fields included
}

Exercise *exercise_load(const Bank *bank, const char *id, GError **error)
{
    return load(bank, id, true, error);
}

Exercise *exercise_load_summary(const Bank *bank, const char *id, GError **error)
{
    return load(bank, id, false, error);
}

char *exercise_digest(const Exercise *exercise)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *results_path = bank_path(exercise->bank, "results", exercise->id, ".json");
    g_autofree char *results = NULL;
    g_file_get_contents(results_path, &results, NULL, NULL);
    const char *const parts[] = {exercise->id,
                                 exercise->definition->text,
                                 exercise->answers ? exercise->answers->text : NULL,
                                 exercise->source,
                                 exercise->support,
                                 exercise->reference,
                                 results};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        cache_key_add_text(digest, parts[i]);
    for (guint i = 0; i < exercise->claims->len; i++)
        cache_key_add_text(digest, g_array_index(exercise->claims, Claim, i).source);
    return g_strdup(g_checksum_get_string(digest));
}

void exercise_free(Exercise *exercise)
{
    if (!exercise)
        return;
    char *const texts[] = {exercise->id,        exercise->prompt,    exercise->source,
                           exercise->support,   exercise->reference, exercise->explanation,
                           exercise->stored_key};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(exercise->hints);
    g_strfreev(exercise->requires);
    g_strfreev(exercise->picture.columns);
    g_clear_pointer(&exercise->tunables, g_array_unref);
    g_clear_pointer(&exercise->choices, g_array_unref);
    g_clear_pointer(&exercise->misconceptions, g_array_unref);
    g_clear_pointer(&exercise->claims, g_array_unref);
    json_file_free(exercise->definition);
    json_file_free(exercise->answers);
    g_free(exercise);
}
