#include "bank/buffer_start.h"

#include "bank/quiz_fields.h"
#include "bank/structs.h"

#include <math.h>
#include <string.h>

const char *const start_keys[] = {"values", "fill",   "random",     "formula", "file",
                                  "sparse", "fields", "from_setup", NULL};

static bool is_named(const cJSON *node, const char *key)
{
    return node && g_str_equal(node->string, key);
}

// "file": PATH, or "expect": {"file": PATH}.
static bool is_file(const cJSON *node)
{
    return is_named(node, "file") || (is_named(node, "expect") && cJSON_IsObject(node));
}

static const Data *read_file(const BufferSource *source, const cJSON *node,
                             const BufferSpec *buffer)
{
    Reader *reader = source->reader;
    const cJSON *columns = setting(source, "columns");
    if (!is_named(node, "file")) {
        read_object(reader, node, "file columns");
        columns = json_get(node, "columns");
        node = read_required(reader, node, "file");
    }
    const char *path = read_string(reader, node);
    g_auto(GStrv) headings = read_texts(reader, columns);
    if (!path)
        return NULL;
    const DataRequest request = {
        buffer->shape.type, buffer->channels, (const char *const *)headings,
        .knows_count =
            setting(source, "count") || setting(source, "image") || setting(source, "width"),
        .is_secret = source->test->hidden || source->test->exercise->kind == KIND_STATEMENTS};
    g_autoptr(GError) error = NULL;
    const Data *data = data_files_read(source->test->exercise->files, path, &request, &error);
    if (data)
        g_ptr_array_add(source->test->files, g_strdup(path));
    else
        reader_fault(reader, node, "%s: %s", path, error->message);
    return data;
}

static GBytes *file_contents(const BufferSource *source, const cJSON *node, BufferSpec *buffer)
{
    const Data *data = read_file(source, node, buffer);
    if (!data)
        return NULL;
    const PlanBuffer *shape = &buffer->shape;
    const char *path = is_named(node, "file") ? node->valuestring : json_get_text(node, "file");
    if (data->count == shape->count &&
        (!data->width || !buffer->width || data->width == buffer->width)) {
        buffer->width = buffer->width ? buffer->width : data->width;
        buffer->is_picture |= data->is_picture;
        return g_bytes_ref(data->elements);
    }
    g_autofree char *has =
        data->width ? g_strdup_printf(" in %lu rows of %lu", data->count / data->width, data->width)
                    : g_strdup("");
    g_autofree char *wants =
        buffer->width ? g_strdup_printf(" in rows of %lu", buffer->width) : g_strdup("");
    reader_fault(source->reader, node, "%s: has %lu elements%s, but `%s` has %lu%s", path,
                 data->count, has, shape->name, shape->count, wants);
    return NULL;
}

static bool lists_structs(const cJSON *list, Type type)
{
    return type.layout && cJSON_IsObject(list->child);
}

// How many cells a list of values has, or 0 after a fault.
static size_t list_cells(Reader *reader, const cJSON *list, Type type)
{
    const bool is_text = cJSON_IsString(list) && type.bytes == 1;
    if (!is_text && !read_list(reader, list, 0, G_MAXINT))
        return 0;
    const size_t entries = is_text ? strlen(list->valuestring) : (size_t)cJSON_GetArraySize(list);
    const size_t cells = entries * (lists_structs(list, type) ? type.lanes : 1);
    if (cells > 0 && cells % type.lanes == 0)
        return cells;
    reader_fault(reader, list, "has %zu values, which is no whole number of %s elements", cells,
                 type_name(type));
    return 0;
}

static void read_flat_list(Reader *reader, const cJSON *list, const PlanBuffer *shape, void *data,
                           guint8 *marks)
{
    const cJSON *entry = list->child;
    for (size_t cell = 0; cell < plan_buffer_cells(shape);
         cell++, entry = entry ? entry->next : NULL) {
        if (marks && cJSON_IsNull(entry))
            marks[cell] = MARK_UNTOUCHED;
        else
            cell_set(shape->type, data, cell,
                     entry ? read_cell(reader, entry, cell_type(shape->type, cell), NULL)
                           : (guchar)list->valuestring[cell]);
    }
}

static GBytes *list_contents(Reader *reader, const cJSON *list, const PlanBuffer *shape,
                             guint8 *marks)
{
    const size_t cells = list_cells(reader, list, shape->type);
    if (cells != plan_buffer_cells(shape)) {
        if (cells)
            reader_fault(reader, list, "has %zu values, but `%s` has room for %zu", cells,
                         shape->name, plan_buffer_cells(shape));
        return NULL;
    }
    char *data = g_malloc0(plan_buffer_size(shape)), *element = data;
    if (lists_structs(list, shape->type))
        for (const cJSON *entry = list->child; entry;
             entry = entry->next, element += type_size(shape->type))
            read_element(reader, entry, shape->type, NULL, element);
    else
        read_flat_list(reader, list, shape, data, marks);
    return g_bytes_new_take(data, plan_buffer_size(shape));
}

GBytes *read_contents(const BufferSource *source, const cJSON *node, BufferSpec *buffer,
                      GBytes **marks)
{
    const size_t cells = plan_buffer_cells(&buffer->shape);
    guint8 *written = marks ? memset(g_malloc(cells), MARK_WRITTEN, cells) : NULL;
    GBytes *contents = is_file(node) ? file_contents(source, node, buffer)
                                     : list_contents(source->reader, node, &buffer->shape, written);
    if (marks)
        *marks = g_bytes_new_take(written, cells);
    return contents;
}

static GBytes *read_formula(const BufferSource *source, const cJSON *node, const PlanBuffer *shape)
{
    const char *text = read_string(source->reader, node);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) formula =
        expression_parse(text ? text : "0", source->test->params, true, &error);
    void *data = g_malloc0(plan_buffer_size(shape));
    const size_t cells = plan_buffer_cells(shape);
    size_t cell = 0;
    bool was_cut = false;
    for (; !error && cell < cells; cell++) {
        Number number = {0};
        guint64 bits = 0;
        if (expression_value(formula, (gint64)cell, &number, &error) &&
            number_to_cell(number, shape->type, &bits, &error))
            cell_set(shape->type, data, cell, bits);
        was_cut |= number.was_cut;
    }
    if (error)
        reader_fault(source->reader, node, "for i = %zu: %s", MAX(cell, 1) - 1, error->message);
    if (shape->type.kind == NUMBER_FLOAT)
        reader_check_float(source->reader, node, (Number){.was_cut = was_cut});
    return g_bytes_new_take(data, plan_buffer_size(shape));
}

static void read_range(const BufferSource *source, const cJSON *range, BufferSpec *buffer)
{
    const Type type = buffer->shape.type;
    if (!read_list(source->reader, range, 2, 2))
        return;
    buffer->low = read_cell(source->reader, range->child, type, source->test->params);
    buffer->high = read_cell(source->reader, range->child->next, type, source->test->params);
    if (value_rank(buffer->low, type) > value_rank(buffer->high, type) ||
        !isfinite(value_to_double(buffer->low, type)) ||
        !isfinite(value_to_double(buffer->high, type)))
        reader_fault(source->reader, range, "must be [low, high], both finite, the lower first");
}

// "a.columns". NULL after a fault.
static const SparseShape *find_sparse_part(const BufferSource *source, const cJSON *node,
                                           SparsePart *part)
{
    const GArray *matrices = source->test->matrices;
    const char *text = read_string(source->reader, node);
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; text && i < matrices->len * SPARSE_PARTS; i++) {
        const SparseShape *shape = &g_array_index(matrices, SparseShape, i / SPARSE_PARTS);
        *part = i % SPARSE_PARTS;
        g_ptr_array_add(known, g_strdup_printf("%s.%s", shape->name, sparse_part_names[*part]));
        if (g_str_equal(known->pdata[i], text))
            return shape;
    }
    if (text && matrices->len == 0)
        reader_fault(source->reader, node, "needs a matrix in the exercise's own \"sparse\"");
    else if (text)
        reader_unknown(source->reader, node, "part", text, (const char *const *)known->pdata);
    return NULL;
}

static void read_sparse_part(const BufferSource *source, const cJSON *node, BufferSpec *buffer)
{
    const SparseShape *shape = find_sparse_part(source, node, &buffer->part);
    if (!shape)
        return;
    const Type type = buffer->shape.type;
    const guint32 count = sparse_part_count(shape, buffer->part),
                  largest = sparse_part_largest(shape, buffer->part);
    buffer->matrix = (guint)(shape - &g_array_index(source->test->matrices, SparseShape, 0));
    if (type.kind > NUMBER_UNSIGNED || type.lanes > 1 ||
        !value_from_integer(largest, type, &(guint64){0}, NULL))
        reader_fault(source->reader, node, "needs a scalar integer type that holds %u", largest);
    else if (count != buffer->shape.count)
        reader_fault(source->reader, node, "has %u elements, but `%s` has %lu", count,
                     buffer->shape.name, buffer->shape.count);
}

// The start of a field, as that of a buffer which holds the field's cells alone.
static BufferSpec *add_field(BufferSpec *buffer, const Field *field)
{
    g_array_set_size(buffer->fields, buffer->fields->len + 1);
    BufferSpec *part = &g_array_index(buffer->fields, BufferSpec, buffer->fields->len - 1);
    g_strlcpy(part->shape.name, field->name, NAME_SIZE);
    part->shape.type = cell_type(buffer->shape.type, field->first);
    part->shape.count = buffer->shape.count * field->cells;
    part->channels = field->cells;
    return part;
}

static void read_fields(const BufferSource *source, const cJSON *node, BufferSpec *buffer)
{
    Reader *reader = source->reader;
    if (!buffer->shape.type.layout) {
        reader_fault(reader, node, "is for structs, and %s is none", type_name(buffer->shape.type));
        return;
    }
    const cJSON *inherited = json_get(source->base, "fields");
    g_autofree const char **names = field_names(buffer->shape.type);
    g_autofree char *known = g_strjoinv(" ", (char **)names);
    if (!read_object(reader, node, known))
        return;
    for (guint i = 0; names[i]; i++) {
        const cJSON *own = json_get(node, names[i]);
        const BufferSource inner = {reader, own ? own : json_get(inherited, names[i]), NULL,
                                    source->test};
        BufferSpec *part = add_field(buffer, &buffer->shape.type.layout->fields[i]);
        read_object(reader, inner.base, "values fill random formula file columns sorted");
        const cJSON *start = one_of(&inner, start_keys);
        if (start)
            read_start(&inner, start, part);
        else
            reader_fault(reader, node, "needs a start for the field \"%s\", such as {\"fill\": 0}",
                         names[i]);
    }
}

static void read_generator(const BufferSource *source, const cJSON *start, BufferSpec *buffer)
{
    const Type type = buffer->shape.type;
    if (type.layout) {
        buffer->start = START_FIELDS;
        buffer->fields = buffer_specs_new();
        for (guint i = 0; i < type.layout->field_count; i++)
            read_generator(source, start, add_field(buffer, &type.layout->fields[i]));
    } else if (is_named(start, "formula")) {
        buffer->start = START_VALUES;
        buffer->values = read_formula(source, start, &buffer->shape);
    } else if (is_named(start, "fill")) {
        buffer->start = START_FILL;
        buffer->low = read_cell(source->reader, start, type, source->test->params);
    } else {
        buffer->start = START_RANDOM;
        read_range(source, start, buffer);
    }
}

static void read_sorted(const BufferSource *source, BufferSpec *buffer)
{
    const cJSON *sorted = setting(source, "sorted");
    if (cJSON_IsBool(sorted))
        buffer->sorted_run = cJSON_IsTrue(sorted) ? buffer->shape.count : 0;
    else if (sorted)
        buffer->sorted_run =
            (guint64)read_size(source->reader, sorted, source->test->params, 1, G_MAXINT);
    if (buffer->sorted_run && (buffer->shape.type.lanes > 1 || buffer->shape.type.layout ||
                               buffer->start == START_POISON || buffer->start >= START_SETUP))
        reader_fault(source->reader, sorted, "needs a scalar type, and values to sort");
}

void read_start(const BufferSource *source, const cJSON *start, BufferSpec *buffer)
{
    if (is_named(start, "values") || is_named(start, "file")) {
        buffer->start = START_VALUES;
        buffer->values = read_contents(source, start, buffer, NULL);
    } else if (is_named(start, "sparse")) {
        buffer->start = START_SPARSE;
        read_sparse_part(source, start, buffer);
    } else if (is_named(start, "fields")) {
        buffer->start = START_FIELDS;
        buffer->fields = buffer_specs_new();
        read_fields(source, start, buffer);
    } else if (is_named(start, "from_setup")) {
        buffer->start = read_flag(source->reader, start, false) ? START_SETUP : START_POISON;
    } else if (start) {
        read_generator(source, start, buffer);
    }
    buffer->shape.poisoned = !start;
    read_sorted(source, buffer);
}

bool implies_count(const cJSON *node)
{
    return is_named(node, "values") || is_named(node, "expect") || is_named(node, "file") ||
           is_named(node, "sparse");
}

guint64 implied_count(const BufferSource *source, const cJSON *node, const BufferSpec *buffer)
{
    if (is_file(node)) {
        const Data *data = read_file(source, node, buffer);
        return data ? data->count : 0;
    }
    if (!is_named(node, "sparse"))
        return list_cells(source->reader, node, buffer->shape.type) / buffer->shape.type.lanes;
    SparsePart part = SPARSE_ROW_STARTS;
    const SparseShape *shape = find_sparse_part(source, node, &part);
    return shape ? sparse_part_count(shape, part) : 0;
}
