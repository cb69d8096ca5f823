// NumPy's .npy files. One has a signature, a version, the length of a header, that header as a
// Python dictionary, and then the array's values with nothing between them.
#include "bank/data_formats.h"
#include "bank/expression.h"
#include "run/value.h"

#include <string.h>

enum { VERSION_AT = 6, LENGTH_AT = 8, MOST_AXES = 32 };

typedef struct {
    Type type;
    bool is_big_endian, is_by_column;
    guint axes;
    guint64 shape[MOST_AXES], cells;
    const guint8 *values;
} Array;

// The pattern's group, or NULL.
static char *find(const char *header, const char *pattern)
{
    g_auto(GStrv) parts = g_regex_split_simple(pattern, header, G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_strdup(parts[1]) : NULL;
}

static bool read_shape(const char *header, Array *array)
{
    g_autofree char *shape = find(header, "['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)");
    g_auto(GStrv) sizes = shape ? g_strsplit_set(shape, " ,L", -1) : NULL;
    array->cells = 1;
    for (char **size = sizes; size && *size; size++) {
        guint64 *axis = &array->shape[array->axes];
        if (!**size)
            continue;
        if (++array->axes == MOST_AXES ||
            !g_ascii_string_to_unsigned(*size, 10, 0, G_MAXUINT32, axis, NULL) ||
            !g_uint64_checked_mul(&array->cells, array->cells, *axis))
            return false;
    }
    return shape != NULL;
}

static bool read_header(GBytes *file, Array *array, GError **error)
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
    if (!order || !read_shape(header, array))
        return fail(error, FAILURE_USAGE, "is a damaged NumPy array: its header cannot be read");
    g_autofree char *type =
        find(header, "['\"]descr['\"]\\s*:\\s*['\"]([<>|=](?:b1|[iu][1248]|f[248]))['\"]");
    if (!type)
        return fail(error, FAILURE_USAGE,
                    "holds records, objects, text or complex numbers; save an array of plain "
                    "integers or floats");
    array->type = (Type){type[1] == 'f'   ? NUMBER_FLOAT
                         : type[1] == 'i' ? NUMBER_SIGNED
                                          : NUMBER_UNSIGNED,
                         (guint8)(type[2] - '0'), 1};
    array->is_big_endian = type[0] == '>';
    array->is_by_column = *order == 'T';
    array->values += start + length;
    const size_t size = g_bytes_get_size(file) - start - length;
    return (size % array->type.bytes == 0 && size / array->type.bytes == array->cells) ||
           fail(error, FAILURE_USAGE,
                "is a damaged NumPy array: its header tells of %lu values of %u bytes, and %zu "
                "bytes follow",
                array->cells, array->type.bytes, size);
}

// `cell` counts in row order, whichever order the file has.
static guint64 value_at(const Array *array, guint64 cell)
{
    guint64 place = array->is_by_column ? 0 : cell, bits = 0;
    for (guint axis = array->axes; array->is_by_column && axis-- > 0;) {
        place = place * array->shape[axis] + cell % array->shape[axis];
        cell /= array->shape[axis];
    }
    memcpy(&bits, array->values + place * array->type.bytes, array->type.bytes);
    return array->is_big_endian ? GUINT64_SWAP_LE_BE(bits) >> (64 - 8 * array->type.bytes) : bits;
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
    const guint64 last = array->axes > 1 ? array->shape[array->axes - 1] : 1;
    if (last > 1 && last % lanes)
        return fail(error, FAILURE_USAGE, "its last axis has %lu values, but %s has %u", last,
                    type_name(request->type), lanes);
    if (array->axes == 3 && last == request->channels)
        data->width = array->shape[1] * last / lanes;
    else if (array->axes == 2 && last > request->channels && array->shape[0] > 1)
        data->width = last / lanes;
    return true;
}

bool data_from_npy(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    const Type type = request->type;
    Array array = {.values = g_bytes_get_data(file, NULL)};
    if (!read_header(file, &array, error) || !find_width(&array, request, data, error))
        return false;
    void *elements = data_allocate(data, type, array.cells, error);
    if (elements && array.type.kind == type.kind && array.type.bytes == type.bytes &&
        type.lanes != 3 && !array.is_big_endian && !array.is_by_column) {
        memcpy(elements, array.values, array.cells * type.bytes);
        return true;
    }
    for (guint64 cell = 0; elements && cell < array.cells; cell++) {
        guint64 bits = value_at(&array, cell);
        if (!convert(&bits, array.type, cell_type(type, cell), error)) {
            g_prefix_error(error, "at index %lu: ", cell);
            return false;
        }
        cell_set(type, elements, cell, bits);
    }
    return elements != NULL;
}
