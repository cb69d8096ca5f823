#include "bank/exercise.h"

#include "bank/own_plan.h"
#include "bank/quiz_fields.h"
#include "bank/structs.h"
#include "bank/tiers.h"
#include "base/cache.h"

const char *const kind_names[] = {"code", "predict", "statements", NULL};

#define COMMON_FIELDS                                                                              \
    "$schema format kind title keywords prompt hints points language requires structs "
#define RUN_FIELDS "params defines sparse buffers launches setup "

static const char *const fields_of_kind[] = {
    [KIND_CODE] =
        COMMON_FIELDS RUN_FIELDS "cases budget tunable checker own_plan tiers visible_weight",
    [KIND_PREDICT] = COMMON_FIELDS RUN_FIELDS "ask show choices variants misconceptions picture",
    [KIND_STATEMENTS] = COMMON_FIELDS "claims choices"};

guint32 read_version(Reader *reader, const cJSON *node, guint32 fallback)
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

Reader exercise_reader(const Exercise *exercise)
{
    return (Reader){.files = {exercise->definition, exercise->answers},
                    .language = exercise->language,
                    .rewords = exercise_has_language(exercise, OPENCL_LANGUAGE)};
}

static Languages find_languages(const Exercise *exercise)
{
    const Languages shown = forms_present(exercise->bank, "kernels", exercise->id, "");
    const Languages found = claims_languages(exercise, shown ? shown : ALL_LANGUAGES);
    return found && (shown || json_get(exercise->definition->root, "claims"))
               ? found
               : language_bit(OPENCL_LANGUAGE);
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
    const cJSON *title = read_required(reader, root, "title");
    exercise->title = read_string(reader, title) ? read_prose(reader, title) : NULL;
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
    const Bank *bank = exercise->bank;
    read_forms(reader, root, bank, "kernels", exercise->id, "", &exercise->kernels);
    read_forms(reader, root, bank, "kernels", exercise->id, ".support", &exercise->supports);
    read_forms(reader, root, bank, "answers", exercise->id, "", &exercise->references);
    exercise->source = forms_choose(&exercise->kernels, exercise->language);
    exercise->support = forms_choose(&exercise->supports, OPENCL_LANGUAGE);
    exercise->reference = forms_choose(&exercise->references, exercise->language);
    if (!exercise->source && exercise->kind != KIND_STATEMENTS)
        reader_lacks_kernel(reader, root, bank, exercise->id, "");
}

static void read_details(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->definition->root;
    read_object(reader, root, fields_of_kind[exercise->kind]);
    exercise->prompt = read_prose(reader, read_required(reader, root, "prompt"));
    exercise->keywords = read_texts(reader, json_get(root, "keywords"));
    exercise->hints = read_texts(reader, json_get(root, "hints"));
    exercise->requires = read_texts(reader, json_get(root, "requires"));
    static const char *const features[] = {"fp64", "fp16", "images", "int64_atomics", NULL};
    for (char **feature = exercise->requires; *feature; feature++)
        if (!g_strv_contains(features, *feature) && !g_str_has_prefix(*feature, "cl_"))
            reader_unknown(reader, json_get(root, "requires"), "feature", *feature, features);
    exercise->opencl_version = read_version(reader, json_get(root, "language"), 120);
    exercise->tunables = g_array_new(FALSE, TRUE, sizeof(Tunable));
    read_tunables(reader, exercise);
    read_plan_rules(reader, exercise);
    read_tiers(reader, exercise);
    read_answers(reader, exercise);
    if (!exercise->is_without_bank)
        read_sources(reader, exercise);
    read_quiz_fields(reader, exercise);
    exercise->structs = read_structs(reader, json_get(root, "structs"));
    exercise->files = data_files_new(exercise->bank);
    reader->warnings = exercise->warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) cases = read_cases(reader, exercise, &(CaseOptions){.seed = 1});
    if (exercise->kind == KIND_CODE)
        check_scoring(reader, exercise, cases);
    if (exercise->kind == KIND_PREDICT)
        check_prediction(reader, exercise, cases->pdata[0]);
}

static Exercise *load(const Bank *bank, const char *id, const SourceLanguage *wanted, bool whole,
                      GError **error)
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
    exercise->languages = find_languages(exercise);
    exercise->language = languages_choose(exercise->languages, wanted);
    Reader reader = exercise_reader(exercise);
    if (unreadable) {
        reader.faults = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        g_ptr_array_add(reader.faults, g_strdup(unreadable->message));
    }
    if (read_summary(&reader, exercise) && whole)
        read_details(&reader, exercise);
    if (whole || !reader.faults)
        return reader_finish(&reader, error) ? g_steal_pointer(&exercise) : NULL;
    reader_finish(&reader, NULL);
    return load(bank, id, wanted, true, error); // for the whole story, misspelt fields included
}

Exercise *exercise_load(const Bank *bank, const char *id, GError **error)
{
    return load(bank, id, bank->language, true, error);
}

Exercise *exercise_load_in(const Bank *bank, const char *id, const SourceLanguage *language,
                           GError **error)
{
    return load(bank, id, language, true, error);
}

Exercise *exercise_without_bank(const cJSON *definition, const Source *source, GError **error)
{
    static const Bank nowhere = {.root = "."};
    g_autoptr(Exercise) exercise = g_new(Exercise, 1);
    *exercise =
        (Exercise){&nowhere, g_strdup("try"), .is_without_bank = true,
                   .languages = language_bit(source->language), .language = source->language};
    exercise->source = exercise->kernels.in[source->language->index] =
        source_new(source->path, source->text, source->language);
    char *text = json_format(definition);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    exercise->definition = json_parse(bytes, "", error);
    if (!exercise->definition)
        return NULL;
    Reader reader = exercise_reader(exercise);
    if (read_summary(&reader, exercise))
        read_details(&reader, exercise);
    for (guint i = 0; reader.faults && i < reader.faults->len; i++) {
        char *fault = reader.faults->pdata[i];
        const size_t place = strspn(fault, ":0123456789 ");
        memmove(fault, fault + place, strlen(fault + place) + 1);
    }
    return reader_finish(&reader, error) ? g_steal_pointer(&exercise) : NULL;
}

Exercise *exercise_load_summary(const Bank *bank, const char *id, GError **error)
{
    return load(bank, id, bank->language, false, error);
}

bool exercise_has_language(const Exercise *exercise, const SourceLanguage *language)
{
    return exercise->languages & language_bit(language);
}

const Source *exercise_key_reference(const Exercise *exercise)
{
    // Any machine has a device for OpenCL, which large cases need.
    return forms_choose(&exercise->references, OPENCL_LANGUAGE);
}

const SourceLanguage *exercise_language_of(const Exercise *exercise, const char *path)
{
    const SourceLanguage *named = source_language_of(path);
    return named ? named : exercise->language;
}

Source *exercise_submission(const Exercise *exercise, const char *path, const char *text)
{
    return source_new(path, text, exercise_language_of(exercise, path));
}

bool exercise_replace_kernel(Exercise *exercise, const char *path, GError **error)
{
    g_autofree char *text = source_read(path, error);
    if (!text)
        return false;
    Source *source = exercise_submission(exercise, path, text);
    source_free(exercise->kernels.in[source->language->index]);
    exercise->source = exercise->kernels.in[source->language->index] = source;
    exercise->language = source->language;
    return true;
}

// Languages after the first count only where they are used, as in the digests of older gradings.
static void add_forms(GChecksum *digest, const Forms *forms)
{
    FOR_EACH_LANGUAGE (language) {
        const Source *form = forms->in[language->index];
        if (form && language != OPENCL_LANGUAGE)
            cache_key_add_text(digest, language->key);
        if (form || language == OPENCL_LANGUAGE)
            cache_key_add_text(digest, source_text(form));
    }
}

// Keywords only help to find an exercise, so adding some must not make its gradings stale.
static char *without_keywords(const JsonFile *definition)
{
#define KEYWORDS "\"keywords\"\\s*:\\s*\\[(?:\"(?:[^\"\\\\]|\\\\.)*+\"|[^\"\\]])*+\\]"
    const cJSON *keywords = json_get(definition->root, "keywords");
    GString *text = g_string_new(definition->text);
    g_autoptr(GRegex) member =
        keywords ? g_regex_new(",\\s*" KEYWORDS "|" KEYWORDS "\\s*,\\s*", 0, 0, NULL) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    bool is_found = member && g_regex_match(member, definition->text, 0, &match);
    for (int start = 0, end = 0; is_found; is_found = g_match_info_next(match, NULL))
        if (g_match_info_fetch_pos(match, 0, &start, &end) && start <= keywords->valueint &&
            keywords->valueint < end)
            g_string_erase(text, start, end - start);
    return g_string_free(text, FALSE);
}

char *exercise_digest(const Exercise *exercise)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *results_path = bank_path(exercise->bank, "results", exercise->id, ".json");
    g_autofree char *results = NULL;
    g_file_get_contents(results_path, &results, NULL, NULL);
    cache_key_add_text(digest, exercise->id);
    g_autofree char *definition = without_keywords(exercise->definition);
    cache_key_add_text(digest, definition);
    cache_key_add_text(digest, exercise->answers ? exercise->answers->text : NULL);
    add_forms(digest, &exercise->kernels);
    add_forms(digest, &exercise->supports);
    add_forms(digest, &exercise->references);
    cache_key_add_text(digest, results);
    for (guint i = 0; i < exercise->claims->len; i++)
        add_forms(digest, &g_array_index(exercise->claims, Claim, i).probes);
    data_files_digest(exercise->files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

void exercise_free(Exercise *exercise)
{
    if (!exercise)
        return;
    char *const texts[] = {exercise->id, exercise->prompt, exercise->title, exercise->explanation,
                           exercise->stored_key};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    forms_clear(&exercise->kernels);
    forms_clear(&exercise->supports);
    forms_clear(&exercise->references);
    g_strfreev(exercise->keywords);
    g_strfreev(exercise->hints);
    g_strfreev(exercise->requires);
    g_strfreev(exercise->picture.columns);
    g_clear_pointer(&exercise->tunables, g_array_unref);
    g_clear_pointer(&exercise->structs, g_array_unref);
    g_clear_pointer(&exercise->files, data_files_free);
    g_clear_pointer(&exercise->warnings, g_ptr_array_unref);
    g_clear_pointer(&exercise->choices, g_array_unref);
    g_clear_pointer(&exercise->misconceptions, g_array_unref);
    g_clear_pointer(&exercise->claims, g_array_unref);
    json_file_free(exercise->definition);
    json_file_free(exercise->answers);
    g_free(exercise);
}
