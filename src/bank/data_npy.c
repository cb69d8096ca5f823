// NumPy's .npy files. One has a signature, a version, the length of a header, that header as a
// Python dictionary, and then the array's values with nothing between them.
#include "bank/data_formats.h"
#include "bank/expression.h"
#include "run/value.h"

#include <string.h>

enum { VERSION_AT = 6, LENGTH_AT = 8, MOST_AXES = 32 };

#define SCALAR "['\"]([<>|=](?:b1|[iu][1248]|f[248]))['\"]"

// A scalar's place in each item of the array. Plain items have one, and records one for each value.
typedef struct {
    Type type;
    bool is_big_endian;
    size_t offset;
} Slot;

typedef struct {
    guint axes;
    guint64 sizes[MOST_AXES], items;
} Shape;

typedef struct {
    Slot slots[MOST_STRUCT_CELLS]; // in the order of the buffer's cells
    guint slot_count;
    size_t item_size;
    bool is_by_column;
    Shape shape;
    const guint8 *values;
} Array;

// The pattern's group, or NULL.
static char *find(const char *header, const char *pattern)
{
    g_auto(GStrv) parts = g_regex_split_simple(pattern, header, G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_strdup(parts[1]) : NULL;
}

// From text such as "2, 3".
static bool read_shape(const char *text, Shape *shape)
{
    g_auto(GStrv) sizes = g_strsplit_set(text, " ,L", -1);
    shape->items = 1;
    for (char **size = sizes; *size; size++) {
        guint64 *axis = &shape->sizes[shape->axes];
        if (!**size)
            continue;
        if (++shape->axes == MOST_AXES ||
            !g_ascii_string_to_unsigned(*size, 10, 0, G_MAXUINT32, axis, NULL) ||
            !g_uint64_checked_mul(&shape->items, shape->items, *axis))
            return false;
    }
    return true;
}

// From a code such as "<f4".
static Slot slot_of(const char *code, size_t offset)
{
    const NumberKind kind = code[1] == 'f'   ? NUMBER_FLOAT
                            : code[1] == 'i' ? NUMBER_SIGNED
                                             : NUMBER_UNSIGNED;
    return (Slot){{(guint8)kind, (guint8)(code[2] - '0'), 1}, code[0] == '>', offset};
}

static bool add_field(Array *array, const StructLayout *layout, const char *name, const char *code,
                      const char *shape, GError **error)
{
    Shape inner = {0};
    const Field *field = layout->fields, *end = field + layout->field_count;
    while (field < end && !g_str_equal(field->name, name))
        field++;
    if (field == end || !read_shape(shape, &inner) || inner.items != field->cells ||
        array->slots[field->first].type.bytes)
        return fail(error, FAILURE_USAGE,
                    "its field \"%.40s\" is not in %s, or has another length there", name,
                    layout->name);
    for (guint i = 0; i < field->cells; i++) {
        const Slot slot = array->slots[field->first + i] = slot_of(code, array->item_size);
        array->item_size += slot.type.bytes;
        array->slot_count++;
    }
    return true;
}

// `fields` reads `('x', '<f4'), ('', '|V4'), ('v', '<f4', (3,))`, where V4 is padding.
static bool read_fields(const char *fields, Type type, Array *array, GError **error)
{
    enum { NAME = 1, CODE, SHAPE, PADDING, PARTS = PADDING + 1 };
    if (!type.layout)
        return fail(error, FAILURE_USAGE, "holds records, so the buffer's type must be a struct");
    g_auto(GStrv) parts = g_regex_split_simple(
        "\\('([^']*)', (?:" SCALAR "(?:, \\(([\\d, ]*)\\))?|'\\|V(\\d{1,3})')\\)(?:, )?()", fields,
        G_REGEX_RAW, 0);
    char **field = parts;
    for (; g_strv_length(field) > PARTS && !**field; field += PARTS + 1) {
        array->item_size += g_ascii_strtoull(field[PADDING], NULL, 10);
        if (*field[CODE] &&
            !add_field(array, type.layout, field[NAME], field[CODE], field[SHAPE], error))
            return false;
    }
    return (array->slot_count == type.lanes && !(*field && **field)) ||
           fail(error, FAILURE_USAGE,
                "its records must have just the fields of %s, each of plain numbers",
                type.layout->name);
}

static bool read_items(const char *header, Type type, Array *array, GError **error)
{
    g_autofree char *code = find(header, "['\"]descr['\"]\\s*:\\s*" SCALAR);
    g_autofree char *fields = find(header, "['\"]descr['\"]\\s*:\\s*\\[(.*)\\]");
    if (fields)
        return read_fields(fields, type, array, error);
    if (!code)
        return fail(
            error, FAILURE_USAGE,
            "holds objects, text or complex numbers; save an array of plain integers or floats");
    array->slots[array->slot_count++] = slot_of(code, 0);
    array->item_size = array->slots->type.bytes;
    return true;
}

static bool read_header(GBytes *file, Type type, Array *array, GError **error)
{
    const guint8 *bytes = g_bytes_get_region(file, 1, 0, LENGTH_AT + sizeof(guint32));
    if (!bytes || memcmp(bytes, "\x93NUMPY", VERSION_AT) != 0)
        return fail(error, FAILURE_USAGE, "is not a NumPy array; write it with numpy.save");
    guint32 length = 0;
    const size_t start = LENGTH_AT + (bytes[VERSION_AT] == 1 ? sizeof(guint16) : sizeof length);
    memcpy(&length, bytes + LENGTH_AT, start - LENGTH_AT);
    const char *text = g_bytes_get_region(file, 1, start, length);
    g_autofree char *header = g_strndup(text, length);
    g_autofree char *order =
        text ? find(header, "['\"]fortran_order['\"]\\s*:\\s*(True|False)") : NULL;
    g_autofree char *shape =
        text ? find(header, "['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)") : NULL;
    if (!order || !shape || !read_shape(shape, &array->shape))
        return fail(error, FAILURE_USAGE, "is a damaged NumPy array: its header cannot be read");
    if (!read_items(header, type, array, error))
        return false;
    array->is_by_column = *order == 'T';
    array->values += start + length;
    const size_t size = g_bytes_get_size(file) - start - length;
    guint64 wanted = 0;
    return (g_uint64_checked_mul(&wanted, array->shape.items, array->item_size) &&
            wanted == size) ||
           fail(error, FAILURE_USAGE,
                "is a damaged NumPy array: its header tells of %lu values of %zu bytes, and %zu "
                "bytes follow",
                array->shape.items, array->item_size, size);
}

// `item` counts in row order, whichever order the file has.
static guint64 value_at(const Array *array, guint64 item, const Slot *slot)
{
    guint64 place = array->is_by_column ? 0 : item, bits = 0;
    for (guint axis = array->shape.axes; array->is_by_column && axis-- > 0;) {
        place = place * array->shape.sizes[axis] + item % array->shape.sizes[axis];
        item /= array->shape.sizes[axis];
    }
    memcpy(&bits, array->values + place * array->item_size + slot->offset, slot->type.bytes);
    return slot->is_big_endian ? GUINT64_SWAP_LE_BE(bits) >> (64 - 8 * slot->type.bytes) : bits;
}

static bool convert(guint64 *bits, Type from, Type to, GError **error)
{
    if (from.kind == to.kind && from.bytes == to.bytes)
        return true;
    const bool is_float =
        from.kind == NUMBER_FLOAT || (from.kind == NUMBER_UNSIGNED && *bits > G_MAXINT64);
    return number_to_cell(
        (Number){(gint64)value_extend(*bits, from), value_to_double(*bits, from), is_float}, to,
        bits, error);
}

// The last axis may be that of an element's lanes or a pixel's channels.
static bool find_width(const Array *array, const DataRequest *request, Data *data, GError **error)
{
    const guint lanes = request->type.lanes;
    if (array->slot_count > 1) {
        data->width = array->shape.axes == 2 ? array->shape.sizes[1] : 0;
        return true;
    }
    const guint64 last = array->shape.axes > 1 ? array->shape.sizes[array->shape.axes - 1] : 1;
    if (last > 1 && last % lanes)
        return fail(error, FAILURE_USAGE, "its last axis has %lu values, but %s has %u", last,
                    type_name(request->type), lanes);
    if (array->shape.axes == 3 && last == request->channels)
        data->width = array->shape.sizes[1] * last / lanes;
    else if (array->shape.axes == 2 && last > request->channels && array->shape.sizes[0] > 1)
        data->width = last / lanes;
    return true;
}

bool data_from_npy(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    const Type type = request->type;
    Array array = {.values = g_bytes_get_data(file, NULL)};
    if (!read_header(file, type, &array, error) || !find_width(&array, request, data, error))
        return false;
    const guint64 cells = array.shape.items * array.slot_count;
    const Slot *first = array.slots;
    void *elements = data_allocate(data, type, cells, error);
    if (elements && first->type.kind == type.kind && first->type.bytes == type.bytes &&
        type.lanes != 3 && !first->is_big_endian && !array.is_by_column) {
        memcpy(elements, array.values, cells * type.bytes);
        return true;
    }
    for (guint64 cell = 0; elements && cell < cells; cell++) {
        const Slot *slot = &array.slots[cell % array.slot_count];
        guint64 bits = value_at(&array, cell / array.slot_count, slot);
        if (!convert(&bits, slot->type, cell_type(type, cell), error)) {
            g_prefix_error(error, "at index %lu: ", cell);
            return false;
        }
        cell_set(type, elements, cell, bits);
    }
    return elements != NULL;
}
