#include "run/struct_fit.h"

#include "base/json.h"

#include <string.h>

// False when it is beyond what a definition could describe.
static bool read_members(const char *members, StructLayout *layout)
{
    g_autoptr(cJSON) root = cJSON_Parse(members);
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, root) {
        g_auto(GStrv) parts = g_strsplit(member->valuestring, "[", 2);
        const guint64 length = parts[1] ? g_ascii_strtoull(parts[1], NULL, 10) : 0;
        Type type;
        if (!type_parse(parts[0], &type) || length > MOST_STRUCT_CELLS ||
            !struct_add_member(layout, member->string, type, (guint)length))
            return false;
    }
    return layout->cell_count > 0;
}

// A field of the same name must start at the same byte.
static const Field *moved_field(Type own, Type given)
{
    const Field *fields = own.layout->fields, *others = given.layout->fields;
    for (guint i = 0; i < own.layout->field_count; i++)
        for (guint j = 0; j < given.layout->field_count; j++)
            if (g_str_equal(fields[i].name, others[j].name) &&
                cell_offset(own, fields[i].first) != cell_offset(given, others[j].first))
                return &fields[i];
    return NULL;
}

static bool has_cell(Type own, size_t offset, Type wanted)
{
    for (size_t cell = 0; cell < own.lanes; cell++)
        if (cell_offset(own, cell) == offset)
            return types_alike(cell_type(own, cell), wanted);
    return false;
}

static char *first_difference(Type own, Type given)
{
    const Field *moved = moved_field(own, given);
    if (moved)
        return g_strdup_printf("has `%s` in another place than the exercise's %s does", moved->name,
                               type_name(given));
    for (size_t cell = 0; cell < given.lanes; cell++)
        if (!has_cell(own, cell_offset(given, cell), cell_type(given, cell)))
            return g_strdup_printf("has no %s where the exercise's %s has `%s`",
                                   type_name(cell_type(given, cell)), type_name(given),
                                   struct_field(given, cell)->name);
    return NULL;
}

char *struct_misfit(const Parameter *parameter, Type given)
{
    if (!given.layout || !parameter->members)
        return NULL;
    StructLayout layout = {0};
    Type own = read_members(parameter->members, &layout) ? struct_type(&layout) : (Type){0};
    own.abi = given.abi;
    // Attributes and inner structs can place fields otherwise than a flat list would.
    const bool knows_places = own.layout && type_size(own) == parameter->struct_size;
    char *difference = knows_places ? first_difference(own, given) : NULL;
    if (difference || parameter->struct_size == type_size(given))
        return difference;
    return g_strdup_printf("takes %zu bytes, but the exercise's %s takes %zu",
                           parameter->struct_size, type_name(given), type_size(given));
}
