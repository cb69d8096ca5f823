#include "run/type.h"

#include <string.h>

const char *const scalar_names[] = {"char", "uchar", "short", "ushort", "int",    "uint",
                                    "long", "ulong", "half",  "float",  "double", NULL};

static const Type scalars[] = {
    {NUMBER_SIGNED, 1, 1}, {NUMBER_UNSIGNED, 1, 1}, {NUMBER_SIGNED, 2, 1}, {NUMBER_UNSIGNED, 2, 1},
    {NUMBER_SIGNED, 4, 1}, {NUMBER_UNSIGNED, 4, 1}, {NUMBER_SIGNED, 8, 1}, {NUMBER_UNSIGNED, 8, 1},
    {NUMBER_FLOAT, 2, 1},  {NUMBER_FLOAT, 4, 1},    {NUMBER_FLOAT, 8, 1}};

bool type_parse(const char *name, Type *type)
{
    static const char *const widths[] = {"", "2", "3", "4", "8", "16", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++) {
        if (!g_str_has_prefix(name, scalar_names[i]))
            continue;
        const char *width = name + strlen(scalar_names[i]);
        if (!g_strv_contains(widths, width))
            return false;
        *type = scalars[i];
        type->lanes = *width ? (guint8)g_ascii_strtoull(width, NULL, 10) : 1;
        return true;
    }
    return false;
}

const char *type_name(Type type)
{
    if (type.layout)
        return g_intern_string(type.layout->name);
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(scalars) &&
           (scalars[i].kind != type.kind || scalars[i].bytes != type.bytes))
        i++;
    if (type.lanes == 1)
        return scalar_names[i];
    g_autofree char *name = g_strdup_printf("%s%u", scalar_names[i], type.lanes);
    return g_intern_string(name);
}

size_t type_size(Type type)
{
    return cell_offset(type, type.lanes);
}

bool type_has_floats(Type type)
{
    for (size_t lane = 0; lane < type.lanes; lane++)
        if (cell_type(type, lane).kind == NUMBER_FLOAT)
            return true;
    return false;
}

bool types_alike(Type a, Type b)
{
    return a.bytes == b.bytes && (a.kind == NUMBER_FLOAT) == (b.kind == NUMBER_FLOAT);
}

bool type_is_padding(Type type, size_t offset)
{
    offset %= type_size(type);
    for (size_t lane = 0; lane < type.lanes; lane++)
        if (offset - cell_offset(type, lane) < cell_type(type, lane).bytes)
            return false;
    return true;
}

GBytes *type_repack(Type from, Abi to, GBytes *elements)
{
    Type wanted = from;
    wanted.abi = (guint8)to;
    bool moves = false;
    for (size_t cell = 0; cell <= from.lanes; cell++)
        moves |= cell_offset(from, cell) != cell_offset(wanted, cell);
    if (!moves)
        return g_bytes_ref(elements);
    const size_t count = g_bytes_get_size(elements) / type_size(from);
    const void *source = g_bytes_get_data(elements, NULL);
    void *data = g_malloc0_n(count, type_size(wanted));
    for (size_t cell = 0; cell < count * from.lanes; cell++)
        cell_set(wanted, data, cell, cell_get(from, source, cell));
    return g_bytes_new_take(data, count * type_size(wanted));
}

guint64 type_poison(Type type)
{
    switch (type.bytes) {
    case 1:
        return 0xA7;
    case 2:
        return 0xFAD7;
    case 4:
        return 0xDEADBEEF;
    default:
        return 0xDEADBEEFDEADBEEF;
    }
}
