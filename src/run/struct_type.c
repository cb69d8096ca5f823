// Lays a struct out by C's rules, for both languages at once: each member starts at the next
// multiple of its alignment, and the size is a multiple of the largest alignment.
#include "run/type.h"

enum { LARGEST_CUDA_ALIGNMENT = 16 };

static size_t alignment_of(Type type)
{
    if (type.layout)
        return type.layout->alignment[type.abi];
    if (type.abi == ABI_OPENCL)
        return type_size(type);
    return type.lanes == 3 ? type.bytes : MIN(type_size(type), LARGEST_CUDA_ALIGNMENT);
}

static size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

static bool add_field(StructLayout *layout, const char *name, size_t first, size_t cells)
{
    if (layout->field_count == MOST_FIELDS)
        return false;
    Field *field = &layout->fields[layout->field_count++];
    field->first = (guint8)first;
    field->cells = (guint8)cells;
    return g_strlcpy(field->name, name, NAME_SIZE) < NAME_SIZE;
}

static bool add_inner_fields(StructLayout *layout, const char *name, Type inner, guint length)
{
    for (size_t element = 0; element < MAX(length, 1); element++) {
        for (guint i = 0; i < inner.layout->field_count; i++) {
            const Field *field = &inner.layout->fields[i];
            g_autofree char *path = length
                                        ? g_strdup_printf("%s[%zu].%s", name, element, field->name)
                                        : g_strdup_printf("%s.%s", name, field->name);
            if (!add_field(layout, path, layout->cell_count + element * inner.lanes + field->first,
                           field->cells))
                return false;
        }
    }
    return true;
}

bool struct_add_member(StructLayout *layout, const char *name, Type type, guint length)
{
    const size_t elements = MAX(length, 1), cells = elements * type.lanes;
    if (layout->cell_count + cells > MOST_STRUCT_CELLS ||
        !(type.layout ? add_inner_fields(layout, name, type, length)
                      : add_field(layout, name, layout->cell_count, cells)))
        return false;
    for (type.abi = 0; type.abi < ABI_COUNT; type.abi++) {
        const size_t start = round_up(layout->size[type.abi], alignment_of(type));
        for (size_t cell = 0; cell < cells; cell++) {
            StructCell *member = &layout->cells[layout->cell_count + cell];
            member->kind = cell_type(type, cell).kind;
            member->bytes = cell_type(type, cell).bytes;
            member->offset[type.abi] = (guint16)(start + cell_offset(type, cell));
        }
        layout->size[type.abi] = (guint16)(start + elements * type_size(type));
        layout->alignment[type.abi] = (guint16)MAX(layout->alignment[type.abi], alignment_of(type));
    }
    layout->cell_count = (guint8)(layout->cell_count + cells);
    return true;
}

Type struct_type(const StructLayout *layout)
{
    static GMutex lock;
    static GHashTable *known;
    StructLayout *whole = g_memdup2(layout, sizeof *layout);
    for (Abi abi = 0; abi < ABI_COUNT; abi++)
        whole->size[abi] = (guint16)round_up(whole->size[abi], whole->alignment[abi]);
    g_autoptr(GBytes) bytes = g_bytes_new_take(whole, sizeof *whole);
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (!known)
        known = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    if (!g_hash_table_contains(known, bytes))
        g_hash_table_add(known, g_bytes_ref(bytes));
    return (Type){NUMBER_STRUCT, .lanes = layout->cell_count,
                  .layout = g_bytes_get_data(g_hash_table_lookup(known, bytes), NULL)};
}

const Field *struct_field(Type type, size_t cell)
{
    const Field *field = type.layout->fields;
    while (cell % type.lanes >= (size_t)field->first + field->cells)
        field++;
    return field;
}
