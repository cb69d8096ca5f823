#include "grade/remembered.h"

#include "grade/terms.h"

#define SETTING "options"

// For a record that `merge` or release 0.1.0 wrote.
static cJSON *options_of(const Terms *terms)
{
    bool all_partial = true, has_code = false;
    for (guint i = 0; i < terms->items->len; i++) {
        has_code |= !terms_item(terms, i)->is_quiz;
        all_partial &= terms_item(terms, i)->partial || terms_item(terms, i)->is_quiz;
    }
    g_autofree char *timeout = g_strdup_printf("%.17g", terms->timeout);
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "bank", terms->bank);
    json_add_text(object, "timeout", timeout);
    cJSON_AddBoolToObject(object, "outputs-only", terms->outputs_only);
    cJSON_AddBoolToObject(object, "partial", has_code && all_partial);
    return object;
}

static void restore(const Remembered *option, const cJSON *value)
{
    if (option->flag)
        *option->flag |= cJSON_IsTrue(value);
    if (option->text && !*option->text)
        *option->text = g_strdup(cJSON_GetStringValue(value));
    if (!option->list || *option->list || !cJSON_IsArray(value))
        return;
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (const cJSON *text = value->child; cJSON_IsString(text); text = text->next)
        g_strv_builder_add(list, text->valuestring);
    *option->list = g_strv_builder_end(list);
}

static bool check_names(const Remembered *options, const char *const *names, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (; options->name; options++)
        g_ptr_array_add(known, (gpointer)options->name);
    g_autofree char *all = g_strjoinv(", ", (char **)known->pdata);
    for (; names && *names; names++)
        if (!g_strv_contains((const char *const *)known->pdata, *names))
            return fail(error, FAILURE_USAGE, "--forget takes one of: %s", all);
    return true;
}

bool remembered_restore(Record *record, const Remembered *options, const char *const *forgotten,
                        GError **error)
{
    if (!check_names(options, forgotten, error))
        return false;
    g_autoptr(cJSON) stored = record_get_json(record, TABLE_SETTINGS, SETTING);
    g_autoptr(Terms) terms = stored ? NULL : terms_load(record, NULL);
    if (terms && !terms->shards)
        stored = options_of(terms);
    for (; options->name; options++)
        if (!forgotten || !g_strv_contains(forgotten, options->name))
            restore(options, json_get(stored, options->name));
    return true;
}

void remembered_save(Record *record, const Remembered *options)
{
    if (!options) {
        record_put_text(record, TABLE_SETTINGS, SETTING, NULL);
        return;
    }
    g_autoptr(cJSON) object = cJSON_CreateObject();
    for (; options->name; options++) {
        const char *const *list = options->list ? (const char *const *)*options->list : NULL;
        if (options->flag)
            cJSON_AddBoolToObject(object, options->name, *options->flag);
        if (options->text)
            json_add_text(object, options->name, *options->text);
        cJSON *array = list ? cJSON_AddArrayToObject(object, options->name) : NULL;
        for (; list && *list; list++)
            json_add_text(array, NULL, *list);
    }
    record_put_json(record, TABLE_SETTINGS, SETTING, object);
}
