#include "bank/structs.h"

#include <string.h>

bool find_type(const GArray *structs, const char *name, Type *type)
{
    for (guint i = 0; i < structs->len; i++) {
        if (g_str_equal(g_array_index(structs, Type, i).layout->name, name)) {
            *type = g_array_index(structs, Type, i);
            return true;
        }
    }
    return type_parse(name, type);
}

void report_unknown_type(Reader *reader, const cJSON *node, const char *what, const char *name,
                         const char *const *known, const GArray *structs)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)known);
    for (guint i = 0; i < structs->len; i++)
        g_strv_builder_add(builder, g_array_index(structs, Type, i).layout->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    reader_unknown(reader, node, what, name, (const char *const *)names);
}

const char **field_names(Type type)
{
    const char **names = g_new0(const char *, type.layout->field_count + 1U);
    for (guint i = 0; i < type.layout->field_count; i++)
        names[i] = type.layout->fields[i].name;
    return names;
}

// "mass": "float", or "weights": "float[3]".
static void read_member(Reader *reader, const cJSON *node, const GArray *structs,
                        StructLayout *layout)
{
    const char *text = read_string(reader, node);
    if (!text || !read_name(reader, node, node->string))
        return;
    g_auto(GStrv) parts = g_strsplit_set(text, "[]", -1);
    const guint count = g_strv_length(parts);
    guint64 length = 0;
    Type type;
    if (count != 1 && (count != 3 || *parts[2] ||
                       !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &length, NULL)))
        reader_fault(reader, node, "must be a type, or an array such as \"float[4]\"");
    else if (!find_type(structs, g_strstrip(parts[0]), &type))
        report_unknown_type(reader, node, "type", parts[0], scalar_names, structs);
    else if (!struct_add_member(layout, node->string, type, (guint)length))
        reader_fault(reader, node,
                     "too large: a struct has at most %d fields and %d values, and a "
                     "field's whole name %d characters",
                     MOST_FIELDS, MOST_STRUCT_CELLS, NAME_SIZE - 1);
}

static void read_struct(Reader *reader, const cJSON *node, GArray *structs)
{
    static const char *const taken[] = {"local_bytes", "sampler", "reference", NULL};
    StructLayout layout;
    memset(&layout, 0, sizeof layout);
    g_strlcpy(layout.name, node->string, NAME_SIZE);
    if (!read_name(reader, node, node->string) || !read_object(reader, node, NULL))
        return;
    if (type_parse(node->string, &(Type){0}) || g_strv_contains(taken, node->string)) {
        reader_fault(reader, node, "this name has a meaning already; choose another");
        return;
    }
    if (!node->child)
        reader_fault(reader, node, "needs fields, such as \"mass\": \"float\"");
    for (const cJSON *member = node->child; member; member = member->next)
        read_member(reader, member, structs, &layout);
    if (layout.cell_count == 0)
        return;
    const Type type = struct_type(&layout);
    g_array_append_val(structs, type);
}

GArray *read_structs(Reader *reader, const cJSON *node)
{
    GArray *structs = g_array_new(FALSE, TRUE, sizeof(Type));
    for (const cJSON *entry = read_object(reader, node, NULL) ? node->child : NULL; entry;
         entry = entry->next)
        read_struct(reader, entry, structs);
    return structs;
}
