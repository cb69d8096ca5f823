// Reads the values that a definition spells out: one cell, or one element.
#include "bank/case.h"

#include "bank/structs.h"

guint64 read_cell(Reader *reader, const cJSON *node, Type type, Params *params)
{
    guint64 bits = 0;
    Number number = {0};
    g_autoptr(GError) error = NULL;
    const char *text = node->valuestring;
    if (!text) {
        reader_fault(reader, node, "must be a number%s",
                     cJSON_IsArray(node) ? "; lists of values are flat, also for vectors" : "");
        return 0;
    }
    if (value_parse(text, type, &bits, &error))
        return bits;
    if (params && !value_parse(text, (Type){NUMBER_FLOAT, 8, 1}, &bits, NULL)) {
        g_clear_error(&error);
        if (expression_number(text, params, &number, &error) &&
            number_to_cell(number, type, &bits, &error)) {
            if (type.kind == NUMBER_FLOAT)
                reader_check_float(reader, node, number);
            return bits;
        }
    }
    reader_fault(reader, node, "%s", error->message);
    return 0;
}

// One value for all these cells, or a list with one for each.
static void read_cells(Reader *reader, const cJSON *node, Type type, Params *params, void *data,
                       const Field *cells)
{
    const bool is_list = cJSON_IsArray(node);
    if (is_list && !read_list(reader, node, cells->cells, cells->cells))
        return;
    const cJSON *entry = is_list ? node->child : node;
    for (size_t cell = cells->first; cell < (size_t)cells->first + cells->cells; cell++) {
        cell_set(type, data, cell, read_cell(reader, entry, cell_type(type, cell), params));
        entry = is_list ? entry->next : entry;
    }
}

void read_element(Reader *reader, const cJSON *node, Type type, Params *params, void *data)
{
    if (!type.layout || !cJSON_IsObject(node)) {
        read_cells(reader, node, type, params, data, &(Field){.cells = type.lanes});
        return;
    }
    g_autofree const char **names = field_names(type);
    g_autofree char *known = g_strjoinv(" ", (char **)names);
    read_object(reader, node, known);
    for (guint i = 0; names[i]; i++)
        if (read_required(reader, node, names[i]))
            read_cells(reader, json_get(node, names[i]), type, params, data,
                       &type.layout->fields[i]);
}
