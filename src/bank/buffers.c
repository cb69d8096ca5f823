// Reads a case's buffers: their shapes, their starts, and how they are judged.
#include "bank/case.h"

#include <math.h>
#include <string.h>

enum { MOST_BUFFERS = 64, BUFFER_BYTES_LIMIT = 512 << 20, CASE_BYTES_LIMIT = 1 << 30 };

#define BUFFER_FIELDS                                                                              \
    "type count width image normalized values fill random formula from_setup sorted expect "       \
    "output checked scratch tolerance order show"

static const char *const start_keys[] = {"values", "fill", "random", "formula", "from_setup", NULL};
static const char *const role_keys[] = {"expect", "output", "checked", "scratch", NULL};

typedef struct {
    Reader *reader;
    const cJSON *base, *override;
    Params *params;
} Fields;

static const cJSON *field(const Fields *fields, const char *key)
{
    const cJSON *own = json_get(fields->override, key);
    return own ? own : json_get(fields->base, key);
}

static const cJSON *place(const Fields *fields)
{
    return fields->override ? fields->override : fields->base;
}

// The one of `keys` that applies: a case's own replaces the exercise's.
static const cJSON *one_of(const Fields *fields, const char *const *keys)
{
    const cJSON *found = NULL;
    const cJSON *const levels[] = {fields->override, fields->base};
    for (size_t level = 0; level < G_N_ELEMENTS(levels) && !found; level++) {
        for (const char *const *key = keys; *key; key++) {
            const cJSON *node = json_get(levels[level], *key);
            // "output": true beside "expect" says nothing more.
            if (!node || cJSON_IsFalse(field(fields, *key)) ||
                (found && g_str_equal(*key, "output")))
                continue;
            if (found)
                reader_fault(fields->reader, node, "cannot go with \"%s\"; keep one",
                             found->string);
            found = found ? found : node;
        }
    }
    return found;
}

guint64 read_cell(Reader *reader, const cJSON *node, Type type, Params *params)
{
    guint64 bits = 0;
    gint64 number = 0;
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
        if (expression_evaluate(text, params, &number, &error) &&
            value_from_integer(number, type, &bits, &error))
            return bits;
    }
    reader_fault(reader, node, "%s", error->message);
    return 0;
}

// How many cells a list of values has, or 0 after a fault.
static size_t list_cells(const Fields *fields, const cJSON *list, Type type)
{
    const bool is_text = cJSON_IsString(list) && type.bytes == 1;
    if (!is_text && !read_list(fields->reader, list, 0, G_MAXINT))
        return 0;
    const size_t cells = is_text ? strlen(list->valuestring) : (size_t)cJSON_GetArraySize(list);
    if (cells > 0 && cells % type.lanes == 0)
        return cells;
    reader_fault(fields->reader, list, "has %zu values, which is no whole number of %s elements",
                 cells, type_name(type));
    return 0;
}

// With `marks`, a null stands for a cell that must stay untouched.
static GBytes *read_values(const Fields *fields, const cJSON *list, const PlanBuffer *shape,
                           GBytes **marks)
{
    const size_t cells = list_cells(fields, list, shape->type);
    if (cells != plan_buffer_cells(shape)) {
        if (cells)
            reader_fault(fields->reader, list, "has %zu values, but `%s` has room for %zu", cells,
                         shape->name, plan_buffer_cells(shape));
        return NULL;
    }
    void *data = g_malloc0(plan_buffer_size(shape));
    g_autofree guint8 *written = memset(g_malloc(cells), MARK_WRITTEN, cells);
    const cJSON *entry = list->child;
    for (size_t cell = 0; cell < cells; cell++, entry = entry ? entry->next : NULL) {
        if (marks && cJSON_IsNull(entry))
            written[cell] = MARK_UNTOUCHED;
        else
            cell_set(shape->type, data, cell,
                     entry ? read_cell(fields->reader, entry, shape->type, NULL)
                           : (guchar)list->valuestring[cell]);
    }
    if (marks)
        *marks = g_bytes_new_take(g_steal_pointer(&written), cells);
    return g_bytes_new_take(data, plan_buffer_size(shape));
}

static GBytes *read_formula(const Fields *fields, const cJSON *node, const PlanBuffer *shape)
{
    const char *text = read_string(fields->reader, node);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) formula = expression_parse(text ? text : "0", fields->params, true, &error);
    void *data = g_malloc0(plan_buffer_size(shape));
    size_t cell = 0;
    for (; !error && cell < plan_buffer_cells(shape); cell++) {
        gint64 number = 0;
        guint64 bits = 0;
        if (expression_value(formula, (gint64)cell, &number, &error) &&
            value_from_integer(number, shape->type, &bits, &error))
            cell_set(shape->type, data, cell, bits);
    }
    if (error)
        reader_fault(fields->reader, node, "for i = %zu: %s", MAX(cell, 1) - 1, error->message);
    return g_bytes_new_take(data, plan_buffer_size(shape));
}

static void read_range(const Fields *fields, const cJSON *range, BufferSpec *buffer)
{
    const Type type = buffer->shape.type;
    if (!read_list(fields->reader, range, 2, 2))
        return;
    buffer->low = read_cell(fields->reader, range->child, type, fields->params);
    buffer->high = read_cell(fields->reader, range->child->next, type, fields->params);
    if (value_rank(buffer->low, type) > value_rank(buffer->high, type) ||
        !isfinite(value_to_double(buffer->low, type)) ||
        !isfinite(value_to_double(buffer->high, type)))
        reader_fault(fields->reader, range, "must be [low, high], both finite, the lower first");
}

static void read_start(const Fields *fields, const cJSON *start, BufferSpec *buffer)
{
    const char *key = start ? start->string : "";
    if (g_str_equal(key, "values") || g_str_equal(key, "formula")) {
        buffer->start = START_VALUES;
        buffer->values = *key == 'v' ? read_values(fields, start, &buffer->shape, NULL)
                                     : read_formula(fields, start, &buffer->shape);
    } else if (g_str_equal(key, "fill")) {
        buffer->start = START_FILL;
        buffer->low = read_cell(fields->reader, start, buffer->shape.type, fields->params);
    } else if (g_str_equal(key, "random")) {
        buffer->start = START_RANDOM;
        read_range(fields, start, buffer);
    } else if (read_flag(fields->reader, start, false)) {
        buffer->start = START_SETUP;
    }
    buffer->shape.poisoned = !start;
    const cJSON *sorted = field(fields, "sorted");
    if (cJSON_IsBool(sorted))
        buffer->sorted_run = cJSON_IsTrue(sorted) ? buffer->shape.count : 0;
    else if (sorted)
        buffer->sorted_run =
            (guint64)read_size(fields->reader, sorted, fields->params, 1, G_MAXINT);
    if (buffer->sorted_run &&
        (buffer->shape.type.lanes > 1 || !start || buffer->start == START_SETUP))
        reader_fault(fields->reader, sorted, "needs a scalar type, and values to sort");
}

static void read_tolerance(const Fields *fields, BufferSpec *buffer)
{
    const cJSON *node = field(fields, "tolerance");
    Reader *reader = fields->reader;
    if (!read_object(reader, node, "abs rel ulp times"))
        return;
    const gint64 times = read_size(reader, json_get(node, "times"), fields->params, 1, G_MAXINT);
    buffer->tolerance = (Tolerance){
        read_amount(reader, json_get(node, "abs"), 0) * (double)times,
        read_amount(reader, json_get(node, "rel"), 0) * (double)times,
        (guint64)(read_size(reader, json_get(node, "ulp"), fields->params, 0, G_MAXINT) * times)};
}

static void read_role(const Fields *fields, const cJSON *role, BufferSpec *buffer)
{
    static const char *const orders[] = {"exact", "any", NULL};
    for (guint i = 0; role && role_keys[i]; i++)
        if (g_str_equal(role->string, role_keys[i]))
            buffer->role = ROLE_EXPECT + i;
    if (role && buffer->role == ROLE_EXPECT)
        buffer->expect = read_values(fields, role, &buffer->shape, &buffer->expect_marks);
    else
        read_flag(fields->reader, role, false);
    read_tolerance(fields, buffer);
    buffer->any_order = read_word(fields->reader, field(fields, "order"), orders, 0) == 1;
}

static guint64 read_image(const Fields *fields, const cJSON *sizes, PlanBuffer *shape)
{
    guint64 pixels = 1, *size = shape->image;
    for (const cJSON *entry = read_list(fields->reader, sizes, 1, 3) ? sizes->child : NULL; entry;
         entry = entry->next, size++) {
        *size = (guint64)read_size(fields->reader, entry, fields->params, 1, 65536);
        pixels *= *size;
    }
    const Type type = shape->type;
    if ((type.lanes != 1 && type.lanes != 4) || type.bytes == 8)
        reader_fault(fields->reader, sizes, "a pixel has 1 or 4 channels of up to 32 bits, not %s",
                     type_name(type));
    shape->normalized = read_flag(fields->reader, field(fields, "normalized"), false);
    if (shape->normalized && (type.kind == NUMBER_FLOAT || type.bytes > 2))
        reader_fault(fields->reader, field(fields, "normalized"), "needs 8- or 16-bit integers");
    return pixels;
}

static guint64 read_count(const Fields *fields, const cJSON *start, const cJSON *role,
                          PlanBuffer *shape)
{
    if (field(fields, "image") && field(fields, "count"))
        reader_fault(fields->reader, field(fields, "count"),
                     "an image has its own size; remove this");
    if (field(fields, "image"))
        return read_image(fields, field(fields, "image"), shape);
    if (field(fields, "count"))
        return (guint64)read_size(fields->reader, field(fields, "count"), fields->params, 1,
                                  BUFFER_BYTES_LIMIT);
    const cJSON *list = start && g_str_equal(start->string, "values") ? start
                        : role && g_str_equal(role->string, "expect") ? role
                                                                      : NULL;
    if (!list)
        reader_fault(fields->reader, place(fields), "needs \"count\", \"values\" or \"expect\"");
    return list ? list_cells(fields, list, shape->type) / shape->type.lanes : 0;
}

static bool read_type(const Fields *fields, Type *type)
{
    const cJSON *node = field(fields, "type");
    const char *name = read_string(
        fields->reader, node ? node : read_required(fields->reader, place(fields), "type"));
    if (name && type_parse(name, type))
        return true;
    if (name)
        reader_unknown(fields->reader, node, "type", name, scalar_names);
    *type = (Type){NUMBER_SIGNED, 4, 1};
    return false;
}

static void read_buffer(const Fields *fields, Case *test, size_t *case_bytes)
{
    Reader *reader = fields->reader;
    g_array_set_size(test->buffers, test->buffers->len + 1);
    BufferSpec *buffer = &g_array_index(test->buffers, BufferSpec, test->buffers->len - 1);
    buffer->storage = test->buffers->len - 1;
    g_strlcpy(buffer->shape.name, place(fields)->string, NAME_SIZE);
    read_name(reader, place(fields), place(fields)->string);
    read_object(reader, fields->base, BUFFER_FIELDS);
    read_object(reader, fields->override, BUFFER_FIELDS);
    const guint earlier_faults = reader->fault_count;
    if (!read_type(fields, &buffer->shape.type))
        return;
    const cJSON *start = one_of(fields, start_keys), *role = one_of(fields, role_keys);
    buffer->shape.count = read_count(fields, start, role, &buffer->shape);
    *case_bytes += plan_buffer_size(&buffer->shape);
    if (plan_buffer_size(&buffer->shape) > BUFFER_BYTES_LIMIT || *case_bytes > CASE_BYTES_LIMIT)
        reader_fault(reader, place(fields),
                     "too large: the limits are 512 MiB for a buffer and 1 GiB for a case");
    if (reader->fault_count > earlier_faults)
        return;
    buffer->width = field(fields, "width")   ? (guint64)read_size(reader, field(fields, "width"),
                                                                  fields->params, 1, G_MAXINT)
                    : buffer->shape.image[1] ? buffer->shape.image[0]
                                             : 0;
    buffer->show = read_word(reader, field(fields, "show"), show_names, SHOW_DEC);
    buffer->has_show = field(fields, "show") != NULL;
    read_start(fields, start, buffer);
    read_role(fields, role, buffer);
}

void read_buffers(Reader *reader, const cJSON *base, const cJSON *override, Case *test)
{
    size_t bytes = 0;
    const cJSON *const levels[] = {base, override};
    for (size_t level = 0; level < G_N_ELEMENTS(levels); level++) {
        const cJSON *node = read_object(reader, levels[level], NULL) ? levels[level]->child : NULL;
        for (; node; node = node->next) {
            const Fields fields = {reader, json_get(base, node->string),
                                   json_get(override, node->string), test->params};
            if (level > 0 && fields.base)
                continue;
            if (test->buffers->len == MOST_BUFFERS) {
                reader_fault(reader, node, "more than the limit of %d buffers", MOST_BUFFERS);
                return;
            }
            read_buffer(&fields, test, &bytes);
        }
    }
}

int read_buffer_name(Reader *reader, const cJSON *node, const Case *test)
{
    const char *name = read_string(reader, node);
    const int index = case_find_buffer(test, name);
    if (index >= 0 || !name)
        return index;
    const char *names[MOST_BUFFERS + 1] = {NULL};
    for (guint i = 0; i < test->buffers->len; i++)
        names[i] = case_buffer(test, i)->shape.name;
    reader_unknown(reader, node, "buffer", name, names);
    return -1;
}
