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
    return (size_t)type.bytes * (type.lanes == 3 ? 4U : type.lanes);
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
