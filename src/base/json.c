#include "base/json.h"

#include "base/files.h"
#include "base/json_syntax.h"
#include "base/text.h"

#include <string.h>

static char *position(const JsonFile *file, size_t offset)
{
    guint line = 1;
    const char *line_start = file->text;
    for (const char *at = file->text; at < file->text + offset; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    const glong column = g_utf8_pointer_to_offset(line_start, file->text + offset) + 1;
    return g_strdup_printf("%s:%u:%ld", file->path, line, column);
}

// Values come in the same order in the tree as in the text. Returns a node with a repeated key.
static const cJSON *annotate(cJSON *node, const char *text, const guint32 **offsets)
{
    node->valueint = (int)*(*offsets)++;
    if (cJSON_IsNumber(node)) {
        const char *digits = text + node->valueint;
        node->valuestring = strndup(digits, strspn(digits, "+-.0123456789eE"));
    }
    g_autoptr(GHashTable) keys =
        cJSON_IsObject(node) ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (cJSON *child = node->child; child; child = child->next) {
        const cJSON *repeated = annotate(child, text, offsets);
        if (repeated)
            return repeated;
        if (keys && !g_hash_table_add(keys, child->string))
            return child;
    }
    return NULL;
}

static bool build_tree(JsonFile *file, GError **error)
{
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(guint32));
    size_t offset = 0;
    const char *cause = json_syntax_check(file->text, offsets, &offset);
    if (!cause) {
        const char *end = file->text;
        file->root = cJSON_ParseWithOpts(file->text, &end, true);
        offset = (size_t)(end - file->text);
        cause = file->root ? NULL : "an unpaired \\u surrogate, or a number that is too long";
    }
    if (cause) {
        g_autofree char *place = position(file, offset);
        return fail(error, FAILURE_USAGE, "%s: %s", place, cause);
    }
    const guint32 *next = (const guint32 *)(void *)offsets->data;
    const cJSON *repeated = annotate(file->root, file->text, &next);
    if (!repeated)
        return true;
    g_autofree char *place = json_place(file, repeated);
    return fail(error, FAILURE_USAGE, "%s: duplicate key \"%s\"; keep one", place,
                repeated->string);
}

JsonFile *json_parse(GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(JsonFile) file = g_new0(JsonFile, 1);
    file->path = g_strdup(path);
    file->text = text_decode(bytes, path, false, error);
    return file->text && build_tree(file, error) ? g_steal_pointer(&file) : NULL;
}

JsonFile *json_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, JSON_SIZE_LIMIT, error);
    return bytes ? json_parse(bytes, path, error) : NULL;
}

void json_file_free(JsonFile *file)
{
    if (!file)
        return;
    cJSON_Delete(file->root);
    g_free(file->text);
    g_free(file->path);
    g_free(file);
}

static bool find_route(const cJSON *from, const cJSON *node, GString *route)
{
    guint index = 0;
    for (const cJSON *child = from->child; child; child = child->next, index++) {
        if (!find_route(child, node, route))
            continue;
        g_autofree char *step =
            child->string ? g_strconcat(".", child->string, NULL) : g_strdup_printf("[%u]", index);
        g_string_prepend(route, step);
        return true;
    }
    return from == node;
}

char *json_place(const JsonFile *file, const cJSON *node)
{
    g_autoptr(GString) route = g_string_new(NULL);
    if (!find_route(file->root, node, route))
        return NULL;
    g_autofree char *place = position(file, (size_t)node->valueint);
    return g_strconcat(place, route->len ? ": " : "", route->str + (route->str[0] == '.'), NULL);
}

const cJSON *json_get(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

const char *json_get_text(const cJSON *object, const char *name)
{
    const cJSON *member = json_get(object, name);
    return member ? member->valuestring : NULL;
}

static void attach(cJSON *parent, const char *name, cJSON *node)
{
    if (name)
        cJSON_AddItemToObject(parent, name, node);
    else
        cJSON_AddItemToArray(parent, node);
}

void json_add_text(cJSON *parent, const char *name, const char *text)
{
    if (!text)
        return;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    attach(parent, name, cJSON_CreateString(valid));
}

void json_add_texts(cJSON *object, const char *name, const GPtrArray *texts)
{
    cJSON *list = cJSON_AddArrayToObject(object, name);
    for (guint i = 0; i < texts->len; i++)
        json_add_text(list, NULL, texts->pdata[i]);
}

void json_add_integer(cJSON *parent, const char *name, guint64 value)
{
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" G_GUINT64_FORMAT, value);
    attach(parent, name, cJSON_CreateRaw(digits));
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

char *json_format(const cJSON *root)
{
    char *printed = cJSON_Print(root);
    char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    return text;
}
