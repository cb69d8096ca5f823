#include "bank/bank.h"

#include "bank/forms.h"
#include "bank/prose.h"
#include "bank/tracks.h"
#include "base/files.h"
#include "base/install.h"
#include "base/paths.h"
#include "base/text.h"

#include <string.h>

char *bank_path(const Bank *bank, const char *folder, const char *id, const char *suffix)
{
    g_autofree char *name = g_strconcat(id, suffix, NULL);
    return g_build_filename(bank->root, folder, name, NULL);
}

// Those that `order` lists come first, in its order.
static GPtrArray *ordered_ids(Reader *reader, const cJSON *order, const char *folder, bool strict)
{
    g_autoptr(GPtrArray) files = folder_files(folder, ".json");
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < files->len; i++) {
        *strrchr(files->pdata[i], '.') = '\0';
        g_hash_table_add(found, files->pdata[i]);
    }
    GPtrArray *ids = g_ptr_array_new_null_terminated(files->len + 1, g_free, TRUE);
    for (const cJSON *entry = read_list(reader, order, 0, G_MAXINT) ? order->child : NULL; entry;
         entry = entry->next) {
        const char *id = read_string(reader, entry);
        if (id && g_hash_table_remove(found, id))
            g_ptr_array_add(ids, g_strdup(id));
        else if (id && strict)
            reader_fault(reader, entry, "\"%s\" is listed twice, or is no exercise", id);
    }
    for (guint i = 0; i < files->len; i++)
        if (g_hash_table_contains(found, files->pdata[i]))
            g_ptr_array_add(ids, g_strdup(files->pdata[i]));
    return ids;
}

static bool read_course(Bank *bank, bool strict, GError **error)
{
    g_autofree char *folder = g_build_filename(bank->root, "exercises", NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail(error, FAILURE_USAGE, "%s is not a bank: it has no exercises/ folder",
                    bank->root);
    g_autofree char *path = bank_path(bank, "", "course", ".json");
    const bool has_course = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(JsonFile) course = has_course ? json_read(path, error) : NULL;
    if (has_course && !course)
        return false;
    Reader reader = {.files = {course}};
    const cJSON *root = course && read_format(&reader, course->root) ? course->root : NULL;
    read_object(&reader, root, "$schema format language order tracks show_hidden_cases");
    const SourceLanguage *language = read_language(&reader, json_get(root, "language"));
    bank->language = language ? language : bank->language;
    bank->ids = ordered_ids(&reader, json_get(root, "order"), folder, strict);
    bank->tracks = read_tracks(&reader, json_get(root, "tracks"), bank->ids, strict);
    bank->shows_hidden |= read_flag(&reader, json_get(root, "show_hidden_cases"), false);
    return reader_finish(&reader, error);
}

Bank *bank_open(const char *root, GError **error)
{
    g_autoptr(Bank) bank = g_new0(Bank, 1);
    bank->language = OPENCL_LANGUAGE;
    g_autofree char *stock = install_bank();
    bank->root = g_strdup(root ? root : stock);
    bank->shows_hidden = path_is_same(bank->root, stock); // its answers are installed anyway
    g_autofree char *marker = bank_path(bank, "", "published", ".json");
    bank->is_published = g_file_test(marker, G_FILE_TEST_EXISTS);
    return read_course(bank, false, error) ? g_steal_pointer(&bank) : NULL;
}

bool bank_check_course(const Bank *bank, GError **error)
{
    g_autoptr(Bank) again = g_new0(Bank, 1);
    again->root = g_strdup(bank->root);
    if (!read_course(again, true, error))
        return false;
    for (guint i = 0; again->tracks && i < again->tracks->len; i++) {
        const Track *track = again->tracks->pdata[i];
        if (track->language && !bank_has_language(again, track->language))
            return fail(error, FAILURE_USAGE,
                        "%s/course.json: the track \"%s\" is in %s, and no exercise is", bank->root,
                        track->name, track->language->name);
    }
    return true;
}

void bank_free(Bank *bank)
{
    if (!bank)
        return;
    g_clear_pointer(&bank->tracks, g_ptr_array_unref);
    g_clear_pointer(&bank->ids, g_ptr_array_unref);
    g_free(bank->root);
    g_free(bank);
}

static const char *nearest_id(const Bank *bank, const char *name)
{
    const char *nearest = text_nearest(name, (const char *const *)bank->ids->pdata);
    g_autofree const char **parts = g_new0(const char *, bank->ids->len + 1);
    for (guint i = 0; i < bank->ids->len; i++)
        parts[i] = path_last_part(bank->ids->pdata[i]);
    const char *part = nearest ? NULL : text_nearest(path_last_part(name), parts);
    for (guint i = 0; i < bank->ids->len; i++)
        if (parts[i] == part)
            return bank->ids->pdata[i];
    return nearest;
}

// `whole_parts` keeps "scan" from meaning "block-scan" while there is a "topic/scan".
static GPtrArray *ids_ending_in(const Bank *bank, const char *name, bool whole_parts)
{
    GPtrArray *ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; *name && i < bank->ids->len; i++) {
        char *id = bank->ids->pdata[i];
        if (g_str_has_suffix(id, name) &&
            (!whole_parts || id[strlen(id) - strlen(name) - 1] == '/'))
            g_ptr_array_add(ids, id);
    }
    if (ids->len > 0 || !whole_parts)
        return ids;
    g_ptr_array_unref(ids);
    return ids_ending_in(bank, name, false);
}

const char *bank_find(const Bank *bank, const char *name, GError **error)
{
    // What the shell completes in a work folder.
    g_autofree char *id = source_stem(name);
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(bank->ids, id, g_str_equal, &index))
        return bank->ids->pdata[index];
    g_autoptr(GPtrArray) matches = ids_ending_in(bank, id, true);
    if (matches->len == 1)
        return matches->pdata[0];
    g_autofree char *all = g_strjoinv(", ", (char **)matches->pdata);
    const char *nearest = nearest_id(bank, id);
    if (matches->len > 1)
        fail(error, FAILURE_USAGE, "\"%s\" could be any of: %s", name, all);
    else if (nearest)
        fail(error, FAILURE_USAGE, "no exercise \"%s\"; did you mean %s?", name, nearest);
    else
        fail(error, FAILURE_USAGE, "no exercise \"%s\"; `gpuquiz list` shows them all", name);
    return NULL;
}

static bool choose(const Bank *bank, const char *name, GHashTable *chosen, GError **error)
{
    g_autofree char *folder = g_strconcat(name, g_str_has_suffix(name, "/") ? "" : "/", NULL);
    bool is_topic = false;
    for (guint i = 0; i < bank->ids->len; i++) {
        if (g_str_has_prefix(bank->ids->pdata[i], folder)) {
            g_hash_table_add(chosen, bank->ids->pdata[i]);
            is_topic = true;
        }
    }
    const char *id = is_topic ? NULL : bank_find(bank, name, error);
    if (id)
        g_hash_table_add(chosen, (gpointer)id);
    return is_topic || id;
}

GPtrArray *bank_select(const Bank *bank, const char *const *names, GError **error)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (const char *const *name = names; name && *name; name++)
        if (!choose(bank, *name, chosen, error))
            return NULL;
    GPtrArray *ids = g_ptr_array_new();
    for (guint i = 0; i < bank->ids->len; i++)
        if (!names || !*names || g_hash_table_contains(chosen, bank->ids->pdata[i]))
            g_ptr_array_add(ids, bank->ids->pdata[i]);
    return ids;
}

bool bank_has_language(const Bank *bank, const SourceLanguage *language)
{
    for (guint i = 0; i < bank->ids->len; i++)
        if (forms_present(bank, "kernels", bank->ids->pdata[i], "") & language_bit(language))
            return true;
    return false;
}

char *id_topic(const char *id)
{
    return g_strndup(id, strchr(id, '/') ? strcspn(id, "/") : 0);
}

bool id_is_within(const char *id, const char *name)
{
    const size_t length = strlen(name);
    return length > 0 && strncmp(id, name, length) == 0 &&
           (id[length] == '\0' || id[length] == '/' || name[length - 1] == '/');
}

char *bank_lesson_source(const Bank *bank, const char *topic)
{
    g_autofree char *path = bank_path(bank, "lessons", topic, ".md");
    g_autoptr(GBytes) bytes = file_read(path, JSON_SIZE_LIMIT, NULL);
    return bytes ? text_decode(bytes, path, true, NULL) : NULL;
}

char *bank_lesson(const Bank *bank, const char *topic)
{
    g_autofree char *text = bank_lesson_source(bank, topic);
    Languages languages = 0;
    for (guint i = 0; text && i < bank->ids->len; i++) {
        g_autofree char *own = id_topic(bank->ids->pdata[i]);
        if (g_str_equal(own, topic))
            languages |= forms_present(bank, "kernels", bank->ids->pdata[i], "");
    }
    return prose_for(languages_choose(languages, bank->language),
                     languages & language_bit(OPENCL_LANGUAGE), text);
}
