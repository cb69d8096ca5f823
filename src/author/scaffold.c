#include "author/scaffold.h"

#include "author/verify.h"
#include "bank/prose.h"
#include "base/files.h"
#include "base/install.h"

#include <string.h>

// The definition comes last: until it is there, the bank has no half-made exercise.
static const char *const folders[] = {"answers", "kernels", "exercises", NULL};

static bool check_id(const char *id, GError **error)
{
    // A dot would run into the endings of the exercise's files, such as ID.support.cl.
    return (g_utf8_validate(id, -1, NULL) &&
            g_regex_match_simple("^(\\w[\\w-]{0,99}/){0,7}\\w[\\w-]{0,99}\\z", id, 0, 0)) ||
           fail(error, FAILURE_USAGE,
                "\"%s\" cannot be an id; use letters, digits, - and _, as in topic/my-exercise",
                id);
}

static bool is_within(const char *id, const char *topic)
{
    const size_t length = strlen(topic);
    return !g_ascii_strncasecmp(id, topic, length) && (!id[length] || id[length] == '/');
}

// Ids that differ only in case are one file on some students' machines, and a name that is both an
// id and a topic would select either.
static bool check_is_free(const char *root, const char *id, GError **error)
{
    g_autofree char *exercises = g_build_filename(root, "exercises", NULL);
    if (!g_file_test(exercises, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(Bank) bank = bank_open(root, error);
    if (!bank || !bank_check_is_full(bank, error))
        return false;
    for (guint i = 0; i < bank->ids->len; i++)
        if (is_within(id, bank->ids->pdata[i]) || is_within(bank->ids->pdata[i], id))
            return fail(error, FAILURE_USAGE, "the bank already has %s; choose another id",
                        (const char *)bank->ids->pdata[i]);
    return true;
}

static char *title_from(const char *id)
{
    char *title = g_strdelimit(g_path_get_basename(id), "-_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

static void fill_in(GString *text, const char *id, const char *title)
{
    // A template lies one folder deeper than an exercise without a topic does.
    g_autoptr(GString) schema = g_string_new("\"../schema/");
    for (const char *slash = id; (slash = strchr(slash, '/')); slash++)
        g_string_insert(schema, 1, "../");
    g_string_replace(text, "\"../../../schema/", schema->str, 1);
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    g_autoptr(cJSON) string = cJSON_CreateString(valid);
    g_autofree char *quoted = g_strchomp(json_format(string));
    g_string_replace(text, "\"TITLE\"", quoted, 1);
}

static bool copy_template(const char *from, const char *to, const char *id,
                          const SourceLanguage *language, const char *title, GError **error)
{
    g_autofree char *template = source_read(from, error);
    if (!template)
        return false;
    g_autofree char *worded = language ? prose_for(language, true, template) : g_strdup(template);
    g_autoptr(GString) text = g_string_new(worded);
    fill_in(text, id, title);
    return file_write(to, text->str, -1, error);
}

// Appends to `from` and `to` each template of this kind, and the path that it gets.
static void list_copies(const char *stock, const char *root, const char *id, Kind kind,
                        const SourceLanguage *language, GPtrArray *from, GPtrArray *to)
{
    for (const char *const *folder = folders; *folder; folder++) {
        g_autofree char *templates = g_build_filename(stock, "templates", "new", *folder, NULL);
        g_autoptr(GPtrArray) names = folder_files(templates, "");
        for (guint i = 0; i < names->len; i++) {
            const char *name = names->pdata[i];
            const SourceLanguage *own = source_language_of(name);
            if (!g_str_has_prefix(name, kind_names[kind]) || (own && own != language))
                continue;
            g_autofree char *renamed = g_strconcat(id, name + strlen(kind_names[kind]), NULL);
            g_ptr_array_add(from, g_build_filename(templates, name, NULL));
            g_ptr_array_add(to, g_build_filename(root, *folder, renamed, NULL));
        }
    }
}

// A bank has its own copy, so that editors find it wherever the bank is cloned.
static bool provide_schemas(const char *stock, const char *root, GError **error)
{
    g_autofree char *folder = g_build_filename(stock, "schema", NULL);
    g_autoptr(GPtrArray) names = folder_files(folder, ".json");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *from = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *to = g_build_filename(root, "schema", names->pdata[i], NULL);
        if (!g_file_test(to, G_FILE_TEST_EXISTS) && !copy_template(from, to, "", NULL, "", error))
            return false;
    }
    return true;
}

static bool check_copies(const char *stock, const GPtrArray *paths, GError **error)
{
    for (guint i = 0; i < paths->len; i++)
        if (g_file_test(paths->pdata[i], G_FILE_TEST_EXISTS))
            return fail(error, FAILURE_USAGE, "%s is in the way; move it, or choose another id",
                        (const char *)paths->pdata[i]);
    return paths->len > 0 ||
           fail(error, FAILURE_MACHINE, "%s/templates is missing; install gpuquiz again", stock);
}

GPtrArray *scaffold_exercise(const char *root, const char *id, Kind kind,
                             const SourceLanguage *language, const char *title, GError **error)
{
    if (!check_id(id, error) || !check_is_free(root, id, error))
        return NULL;
    g_autofree char *stock = install_bank(), *usual_title = title_from(id);
    g_autoptr(GPtrArray) from = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) to = g_ptr_array_new_with_free_func(g_free);
    list_copies(stock, root, id, kind, language, from, to);
    if (!check_copies(stock, to, error) || !provide_schemas(stock, root, error))
        return NULL;
    for (guint i = 0; i < to->len; i++)
        if (!copy_template(from->pdata[i], to->pdata[i], id, language, title ? title : usual_title,
                           error))
            return NULL;
    return g_steal_pointer(&to);
}

GPtrArray *scaffold_from_kernel(const char *root, const char *id, const cJSON *definition,
                                const Source *reference, const char *starter, GError **error)
{
    if (!check_id(id, error) || !check_is_free(root, id, error))
        return NULL;
    g_autofree char *stock = install_bank(), *json = json_format(definition);
    const char *const texts[] = {reference->text, starter, json};
    const char *const extensions[] = {reference->language->extension,
                                      reference->language->extension, ".json"};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        g_ptr_array_add(paths,
                        bank_path(&(Bank){.root = (char *)root}, folders[i], id, extensions[i]));
    if (!check_copies(stock, paths, error) || !provide_schemas(stock, root, error))
        return NULL;
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!file_write(paths->pdata[i], texts[i], -1, error))
            return NULL;
    return g_steal_pointer(&paths);
}
