// Reads a case's buffers: their shapes, and how they are judged.
#include "bank/buffer_start.h"
#include "bank/structs.h"

enum { CASE_BYTES_LIMIT = 1 << 30 };

#define BUFFER_FIELDS                                                                              \
    "type count width image normalized channels picture values fill random formula file columns "  \
    "sparse fields from_setup sorted expect output checked scratch tolerance order show"

static const char *const role_keys[] = {"expect", "output", "checked", "scratch", NULL};

const cJSON *setting(const BufferSource *source, const char *key)
{
    const cJSON *own = json_get(source->override, key);
    return own ? own : json_get(source->base, key);
}

static const cJSON *place(const BufferSource *source)
{
    return source->override ? source->override : source->base;
}

const cJSON *one_of(const BufferSource *source, const char *const *keys)
{
    const cJSON *found = NULL;
    const cJSON *const levels[] = {source->override, source->base};
    for (size_t level = 0; level < G_N_ELEMENTS(levels) && !found; level++) {
        for (const char *const *key = keys; *key; key++) {
            const cJSON *node = json_get(levels[level], *key);
            // "output": true beside "expect" says nothing more.
            if (!node || cJSON_IsFalse(setting(source, *key)) ||
                (found && g_str_equal(*key, "output")))
                continue;
            if (found)
                reader_fault(source->reader, node, "cannot go with \"%s\"; keep one",
                             found->string);
            found = found ? found : node;
        }
    }
    return found;
}

static void read_overall(Reader *reader, const cJSON *node, BufferSpec *buffer)
{
    const cJSON *outliers = json_get(node, "outliers");
    const bool has_mean = json_get(node, "mean_abs") || json_get(node, "mean_rel");
    const bool by_cell = json_get(node, "abs") || json_get(node, "rel") || json_get(node, "ulp");
    buffer->has_overall = outliers || has_mean;
    // A bound on the mean alone asks nothing of any one cell.
    buffer->overall = (OverallTolerance){read_amount(reader, outliers, has_mean && !by_cell),
                                         read_amount(reader, json_get(node, "mean_abs"), NO_BOUND),
                                         read_amount(reader, json_get(node, "mean_rel"), NO_BOUND)};
    if (outliers && buffer->overall.outliers >= 1)
        reader_fault(reader, outliers, "must be a share below 1, such as 0.03 for 3%%");
    if (buffer->has_overall && buffer->any_order)
        reader_fault(reader, node, "outliers and mean errors cannot go with \"order\": \"any\"");
    if (has_mean && buffer->shape.type.layout && !type_has_floats(buffer->shape.type))
        reader_fault(reader, node, "a struct's mean error is that of its floats, and %s has none",
                     type_name(buffer->shape.type));
}

static void read_tolerance(const BufferSource *source, BufferSpec *buffer)
{
    const cJSON *node = setting(source, "tolerance");
    Reader *reader = source->reader;
    Params *params = source->test->params;
    if (!read_object(reader, node, "abs rel ulp times outliers mean_abs mean_rel"))
        return;
    const gint64 times = read_size(reader, json_get(node, "times"), params, 1, G_MAXINT);
    buffer->tolerance = (Tolerance){
        read_amount(reader, json_get(node, "abs"), 0) * (double)times,
        read_amount(reader, json_get(node, "rel"), 0) * (double)times,
        (guint64)(read_size(reader, json_get(node, "ulp"), params, 0, G_MAXINT) * times)};
    read_overall(reader, node, buffer);
}

static void read_role(const BufferSource *source, const cJSON *role, BufferSpec *buffer)
{
    static const char *const orders[] = {"exact", "any", NULL};
    for (guint i = 0; role && role_keys[i]; i++)
        if (g_str_equal(role->string, role_keys[i]))
            buffer->role = ROLE_EXPECT + i;
    if (role && buffer->role == ROLE_EXPECT)
        buffer->expect = read_contents(source, role, buffer, &buffer->expect_marks);
    else
        read_flag(source->reader, role, false);
    buffer->any_order = read_word(source->reader, setting(source, "order"), orders, 0) == 1;
    read_tolerance(source, buffer);
}

static guint64 read_image(const BufferSource *source, const cJSON *sizes, PlanBuffer *shape)
{
    guint64 pixels = 1, *size = shape->image;
    for (const cJSON *entry = read_list(source->reader, sizes, 1, 3) ? sizes->child : NULL; entry;
         entry = entry->next, size++) {
        *size = (guint64)read_size(source->reader, entry, source->test->params, 1, 65536);
        pixels *= *size;
    }
    const Type type = shape->type;
    if ((type.lanes != 1 && type.lanes != 4) || type.layout || type.bytes == 8)
        reader_fault(source->reader, sizes, "a pixel has 1 or 4 channels of up to 32 bits, not %s",
                     type_name(type));
    shape->normalized = read_flag(source->reader, setting(source, "normalized"), false);
    if (shape->normalized && (type.kind == NUMBER_FLOAT || type.bytes > 2))
        reader_fault(source->reader, setting(source, "normalized"), "needs 8- or 16-bit integers");
    return pixels;
}

static guint64 read_count(const BufferSource *source, const cJSON *start, const cJSON *role,
                          BufferSpec *buffer)
{
    if (setting(source, "image") && setting(source, "count"))
        reader_fault(source->reader, setting(source, "count"),
                     "an image has its own size; remove this");
    if (setting(source, "image"))
        return read_image(source, setting(source, "image"), &buffer->shape);
    if (setting(source, "count"))
        return (guint64)read_size(source->reader, setting(source, "count"), source->test->params, 1,
                                  BUFFER_BYTES_LIMIT);
    if (!implies_count(start) && !implies_count(role))
        reader_fault(source->reader, place(source), "needs \"count\", \"values\" or \"expect\"");
    return implies_count(start)  ? implied_count(source, start, buffer)
           : implies_count(role) ? implied_count(source, role, buffer)
                                 : 0;
}

static bool read_type(const BufferSource *source, Type *type)
{
    const GArray *structs = source->test->exercise->structs;
    const cJSON *node = setting(source, "type");
    const char *name = read_string(
        source->reader, node ? node : read_required(source->reader, place(source), "type"));
    if (name && find_type(structs, name, type))
        return true;
    if (name)
        report_unknown_type(source->reader, node, "type", name, scalar_names, structs);
    *type = (Type){NUMBER_SIGNED, 4, 1};
    return false;
}

static guint read_channels(const BufferSource *source, Type type)
{
    const cJSON *node = setting(source, "channels");
    if (node && (type.lanes > 1 || type.layout))
        reader_fault(source->reader, node,
                     "is for scalar types; a vector has a lane for each channel");
    return node ? (guint)read_size(source->reader, node, source->test->params, 1, 4) : type.lanes;
}

static bool can_be_drawn(const BufferSpec *buffer)
{
    const PlanBuffer *shape = &buffer->shape;
    return !shape->type.layout && buffer->channels <= 4 && buffer->width && !shape->image[2] &&
           shape->count % buffer->width == 0 &&
           buffer->width * shape->type.lanes % buffer->channels == 0;
}

static bool is_shaped_as_a_picture(const Case *test, const BufferSpec *buffer)
{
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *other = case_buffer(test, i);
        if (other->is_picture && other->width == buffer->width &&
            other->shape.count == buffer->shape.count)
            return true;
    }
    return buffer->shape.image[1] > 0;
}

static void read_picture(const BufferSource *source, BufferSpec *buffer)
{
    const cJSON *node = setting(source, "picture");
    const bool wanted =
        read_flag(source->reader, node, is_shaped_as_a_picture(source->test, buffer));
    buffer->is_picture = wanted && can_be_drawn(buffer);
    if (node && wanted && !buffer->is_picture)
        reader_fault(source->reader, node,
                     "needs whole rows of \"width\", and pixels of 1 to 4 channels");
}

static void read_buffer(const BufferSource *source, Case *test, size_t *case_bytes)
{
    Reader *reader = source->reader;
    g_array_set_size(test->buffers, test->buffers->len + 1);
    BufferSpec *buffer = &g_array_index(test->buffers, BufferSpec, test->buffers->len - 1);
    buffer->storage = test->buffers->len - 1;
    g_strlcpy(buffer->shape.name, place(source)->string, NAME_SIZE);
    read_name(reader, place(source), place(source)->string);
    read_object(reader, source->base, BUFFER_FIELDS);
    read_object(reader, source->override, BUFFER_FIELDS);
    const guint earlier_faults = reader->fault_count;
    if (!read_type(source, &buffer->shape.type))
        return;
    buffer->channels = read_channels(source, buffer->shape.type);
    const cJSON *start = one_of(source, start_keys), *role = one_of(source, role_keys);
    buffer->shape.count = read_count(source, start, role, buffer);
    *case_bytes += plan_buffer_size(&buffer->shape);
    if (plan_buffer_size(&buffer->shape) > BUFFER_BYTES_LIMIT || *case_bytes > CASE_BYTES_LIMIT)
        reader_fault(reader, place(source),
                     "too large: the limits are 512 MiB for a buffer and 1 GiB for a case");
    if (reader->fault_count > earlier_faults)
        return;
    buffer->width = setting(source, "width") ? (guint64)read_size(reader, setting(source, "width"),
                                                                  test->params, 1, G_MAXINT)
                    : buffer->shape.image[1] ? buffer->shape.image[0]
                                             : 0;
    buffer->show = read_word(reader, setting(source, "show"), show_names, SHOW_DEC);
    buffer->has_show = setting(source, "show") != NULL;
    read_start(source, start, buffer);
    read_role(source, role, buffer);
    read_picture(source, buffer);
}

void read_buffers(Reader *reader, const cJSON *base, const cJSON *override, Case *test)
{
    size_t bytes = 0;
    const cJSON *const levels[] = {base, override};
    for (size_t level = 0; level < G_N_ELEMENTS(levels); level++) {
        const cJSON *node = read_object(reader, levels[level], NULL) ? levels[level]->child : NULL;
        for (; node; node = node->next) {
            const BufferSource source = {reader, json_get(base, node->string),
                                         json_get(override, node->string), test};
            if (level > 0 && source.base)
                continue;
            if (test->buffers->len == MOST_BUFFERS) {
                reader_fault(reader, node, "more than the limit of %d buffers", MOST_BUFFERS);
                return;
            }
            read_buffer(&source, test, &bytes);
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
