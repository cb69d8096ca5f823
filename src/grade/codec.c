#include "grade/codec.h"

cJSON *codec_write(CodeFields fields, gconstpointer value)
{
    cJSON *object = cJSON_CreateObject();
    fields((Codec){object, false}, (gpointer)value);
    return object;
}

gpointer codec_read(CodeFields fields, const cJSON *object, gpointer value)
{
    fields((Codec){(cJSON *)object, true}, value);
    return value;
}

static const char *stored_text(Codec codec, const char *name)
{
    const char *text = json_get_text(codec.object, name);
    return text ? text : "";
}

void code_text(Codec codec, const char *name, char **text)
{
    code_text_or_null(codec, name, text);
    if (codec.reading && !*text)
        *text = g_strdup("");
}

void code_text_or_null(Codec codec, const char *name, char **text)
{
    if (!codec.reading) {
        json_add_text(codec.object, name, *text);
        return;
    }
    g_free(*text);
    *text = g_strdup(json_get_text(codec.object, name));
}

void code_interned(Codec codec, const char *name, const char **text)
{
    if (codec.reading)
        *text = g_intern_string(json_get_text(codec.object, name));
    else
        json_add_text(codec.object, name, *text);
}

void code_chars(Codec codec, const char *name, char *text, gsize room)
{
    if (codec.reading)
        g_strlcpy(text, stored_text(codec, name), room);
    else
        json_add_text(codec.object, name, text);
}

void code_flag(Codec codec, const char *name, bool *flag)
{
    if (codec.reading)
        *flag = cJSON_IsTrue(json_get(codec.object, name));
    else
        cJSON_AddBoolToObject(codec.object, name, *flag);
}

void code_real(Codec codec, const char *name, double *number)
{
    const cJSON *node = json_get(codec.object, name);
    if (codec.reading)
        *number = cJSON_IsNumber(node) ? node->valuedouble : 0;
    else
        cJSON_AddNumberToObject(codec.object, name, *number);
}

void code_wide(Codec codec, const char *name, guint64 *number)
{
    if (!codec.reading) {
        json_add_integer(codec.object, name, *number);
        return;
    }
    double nearest = 0;
    code_real(codec, name, &nearest);
    const char *digits = stored_text(codec, name);
    *number = *digits ? g_ascii_strtoull(digits, NULL, 10) : (guint64)CLAMP(nearest, 0, 0x1p63);
}

void code_count(Codec codec, const char *name, guint *number)
{
    guint64 wide = *number;
    code_wide(codec, name, &wide);
    if (codec.reading)
        *number = (guint)wide;
}

void code_list(Codec codec, const char *name, GPtrArray *list, gpointer (*make)(void),
               CodeFields fields)
{
    if (codec.reading) {
        const cJSON *stored = json_get(codec.object, name), *entry = NULL;
        cJSON_ArrayForEach (entry, stored)
            g_ptr_array_add(list, codec_read(fields, entry, make()));
        return;
    }
    cJSON *entries = cJSON_AddArrayToObject(codec.object, name);
    for (guint i = 0; i < list->len; i++)
        cJSON_AddItemToArray(entries, codec_write(fields, list->pdata[i]));
}

void code_array(Codec codec, const char *name, GArray *array, CodeFields fields)
{
    const gsize size = g_array_get_element_size(array);
    if (codec.reading) {
        const cJSON *stored = json_get(codec.object, name), *entry = NULL;
        cJSON_ArrayForEach (entry, stored) {
            g_autofree void *value = g_malloc0(size);
            g_array_append_vals(array, codec_read(fields, entry, value), 1);
        }
        return;
    }
    cJSON *entries = cJSON_AddArrayToObject(codec.object, name);
    for (guint i = 0; i < array->len; i++)
        cJSON_AddItemToArray(entries, codec_write(fields, array->data + i * size));
}

void code_texts(Codec codec, const char *name, GPtrArray *texts)
{
    if (codec.reading) {
        const cJSON *stored = json_get(codec.object, name), *entry = NULL;
        cJSON_ArrayForEach (entry, stored)
            if (cJSON_IsString(entry))
                g_ptr_array_add(texts, g_strdup(entry->valuestring));
        return;
    }
    json_add_texts(codec.object, name, texts);
}
