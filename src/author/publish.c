#include "author/publish.h"

#include "author/errors.h"
#include "author/verify.h"
#include "bank/tracks.h"
#include "base/parallel.h"
#include "judge/key.h"
#include "judge/question.h"

#include <string.h>

typedef struct {
    const Judge *judge;
    const Bank *bank;
    const GPtrArray *ids;
    GError **errors; // one for each id
    GMutex lock;
    GHashTable *files;
} Publishing;

static void add_bytes(Publishing *publishing, const char *folder, const char *id,
                      const char *suffix, GBytes *bytes)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&publishing->lock);
    g_hash_table_insert(publishing->files, g_strconcat(folder, id, suffix, NULL),
                        g_bytes_ref(bytes));
}

static void add_text(Publishing *publishing, const char *folder, const char *id, const char *suffix,
                     const char *text)
{
    g_autoptr(GBytes) bytes = text ? g_bytes_new(text, strlen(text)) : NULL;
    if (bytes)
        add_bytes(publishing, folder, id, suffix, bytes);
}

static void add_forms(Publishing *publishing, const char *id, const char *infix, const Forms *forms)
{
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *suffix = g_strconcat(infix, language->extension, NULL);
        add_text(publishing, "kernels/", id, suffix, source_text(forms->in[language->index]));
    }
}

static void add_json(Publishing *publishing, const char *folder, const char *id, const cJSON *root)
{
    g_autofree char *text = json_format(root);
    add_text(publishing, folder, id, ".json", text);
}

// cJSON would print numbers from their doubles, and lose digits.
static void keep_numbers_as_written(cJSON *node)
{
    if (cJSON_IsNumber(node))
        node->type = cJSON_Raw;
    for (cJSON *child = node->child; child; child = child->next)
        keep_numbers_as_written(child);
}

// With no probes to tell its languages, it names them.
static void add_public_claim(cJSON *claims, const Exercise *exercise, const cJSON *node)
{
    cJSON *claim = json_append_object(claims);
    cJSON_AddItemToObject(claim, "text", cJSON_Duplicate(json_get(node, "text"), true));
    FOR_EACH_LANGUAGE (language)
        if (exercise->languages != language_bit(OPENCL_LANGUAGE) &&
            exercise_has_language(exercise, language))
            cJSON_AddObjectToObject(claim, language->key);
}

// How a claim is probed gives it away, and a misconception's name explains a wrong choice.
static cJSON *public_definition(const Exercise *exercise)
{
    cJSON *root = cJSON_Duplicate(exercise->definition->root, true);
    keep_numbers_as_written(root);
    cJSON_DeleteItemFromObjectCaseSensitive(root, "$schema");
    if (exercise->kind == KIND_STATEMENTS) {
        cJSON *claims = cJSON_CreateArray();
        for (guint i = 0; i < exercise->claims->len; i++)
            add_public_claim(claims, exercise, g_array_index(exercise->claims, Claim, i).node);
        cJSON_ReplaceItemInObjectCaseSensitive(root, "claims", claims);
    }
    const cJSON *misconceptions = json_get(root, "misconceptions");
    for (cJSON *entry = misconceptions ? misconceptions->child : NULL; entry; entry = entry->next)
        cJSON_ReplaceItemInObjectCaseSensitive(entry, "mistake", cJSON_CreateString(""));
    return root;
}

// Kernels that only hidden cases use stay back with them.
static void add_support(Publishing *publishing, const Exercise *exercise, const GPtrArray *cases)
{
    bool needed = false;
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        needed |= !test->hidden && (test->setup || test->checker);
    }
    if (needed)
        add_forms(publishing, exercise->id, ".support", &exercise->supports);
}

// So do data files. A claim's are part of its probe.
static void add_data(Publishing *publishing, const Exercise *exercise, const GPtrArray *cases)
{
    for (guint i = 0; exercise->kind != KIND_STATEMENTS && i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        for (guint file = 0; !test->hidden && file < test->files->len; file++)
            add_bytes(publishing, "", test->files->pdata[file], "",
                      data_files_bytes(exercise->files, test->files->pdata[file]));
    }
}

static bool add_code(Publishing *publishing, const Exercise *exercise, GError **error)
{
    g_autoptr(AnswerKey) key = answer_key_new(publishing->judge, exercise, error);
    g_autoptr(GBytes) values = NULL;
    g_autoptr(cJSON) results = key ? answer_key_publish(key, &values, error) : NULL;
    if (!results)
        return false;
    add_json(publishing, "results/", exercise->id, results);
    add_bytes(publishing, "results/", exercise->id, ".bin", values);
    add_support(publishing, exercise, key->cases);
    add_data(publishing, exercise, key->cases);
    return true;
}

static bool add_quiz(Publishing *publishing, const Exercise *exercise, GError **error)
{
    g_autoptr(Question) question = question_new(exercise, NULL, error);
    if (!question)
        return false;
    add_support(publishing, exercise, question->cases);
    add_data(publishing, exercise, question->cases);
    return true;
}

static void add_exercise(guint index, gpointer data)
{
    Publishing *publishing = data;
    GError **error = &publishing->errors[index];
    g_autoptr(Exercise) exercise = exercise_load_verified(publishing->judge, publishing->bank,
                                                          publishing->ids->pdata[index], error);
    if (!exercise ||
        !(exercise->kind == KIND_CODE ? add_code : add_quiz)(publishing, exercise, error))
        return;
    g_autoptr(cJSON) definition = public_definition(exercise);
    add_json(publishing, "exercises/", exercise->id, definition);
    add_forms(publishing, exercise->id, "", &exercise->kernels);
}

static void add_course(Publishing *publishing)
{
    g_autoptr(cJSON) course = cJSON_CreateObject();
    json_add_integer(course, "format", 1);
    if (publishing->bank->language != OPENCL_LANGUAGE)
        json_add_text(course, "language", publishing->bank->language->key);
    json_add_texts(course, "order", publishing->ids);
    write_tracks(course, publishing->bank, publishing->ids);
    for (guint i = 0; i < publishing->ids->len; i++) {
        g_autofree char *topic = id_topic(publishing->ids->pdata[i]);
        g_autofree char *lesson = bank_lesson_source(publishing->bank, topic);
        add_text(publishing, "lessons/", topic, ".md", lesson);
    }
    add_json(publishing, "", "course", course);
}

GHashTable *publication_new(const Judge *judge, const Bank *bank, const GPtrArray *ids, guint jobs,
                            GError **error)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autofree GError **errors = g_new0(GError *, ids->len);
    Publishing publishing = {judge, bank, ids, errors, .files = files};
    parallel_for(ids->len, jobs, add_exercise, &publishing);
    add_course(&publishing);
    return errors_gather(errors, ids->len, error) ? g_steal_pointer(&files) : NULL;
}
