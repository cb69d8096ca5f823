#include "report/setting.h"

#include "base/text.h"
#include "report/picture.h"
#include "run/vocabulary.h"

enum { MOST_LAUNCHES = 8, MOST_CELLS = 1024, FEWEST_ALIKE = 9 };

static void append_sampler(GString *text, const PlanArg *arg)
{
    static const char *const addressings[] = {"none", "clamp_to_edge", "clamp", "repeat",
                                              "mirrored_repeat"};
    g_string_append_printf(text, "<sampler: %s, %s, %s>",
                           arg->normalized ? "normalized" : "unnormalized",
                           addressings[arg->addressing], arg->linear ? "linear" : "nearest");
}

static void append_argument(GString *text, const Case *test, const PlanArg *arg)
{
    if (arg->kind == ARG_BUFFER) {
        g_string_append(text, case_plan_buffer(test, arg->buffer)->shape.name);
    } else if (arg->kind == ARG_LOCAL) {
        g_string_append_printf(text, "<%lu bytes of local memory>", arg->local_bytes);
    } else if (arg->kind == ARG_SAMPLER) {
        append_sampler(text, arg);
    } else {
        g_autoptr(GBytes) bytes = g_bytes_new_static(arg->value, type_size(arg->type));
        g_autofree char *values = values_format(bytes, arg->type, SHOW_DEC, arg->type.lanes);
        g_string_append(text, values);
    }
}

static void append_sizes(GString *text, const guint64 *sizes, guint dimensions)
{
    for (guint i = 0; i < dimensions && sizes[i]; i++)
        g_string_append_printf(text, "%s%lu", i ? " x " : "", sizes[i]);
}

static void append_dim3(GString *text, const guint64 *sizes, guint dimensions)
{
    g_string_append(text, dimensions > 1 ? "dim3(" : "");
    for (guint i = 0; i < dimensions; i++)
        g_string_append_printf(text, "%s%lu", i ? ", " : "", sizes[i]);
    g_string_append(text, dimensions > 1 ? ")" : "");
}

// CUDA's <<<grid, block, shared bytes>>>, unless the exercise leaves the block open.
static void append_configuration(GString *call, const PlanLaunch *launch, const PlanArg *args)
{
    if (!launch->local[0])
        return;
    guint64 grid[3], shared = 0;
    for (guint i = 0; i < launch->dimensions; i++)
        grid[i] = launch->global[i] / launch->local[i];
    for (guint i = 0; i < launch->arg_count; i++)
        shared += args[i].kind == ARG_LOCAL ? args[i].local_bytes : 0;
    g_string_append(call, "<<<");
    append_dim3(call, grid, launch->dimensions);
    g_string_append(call, ", ");
    append_dim3(call, launch->local, launch->dimensions);
    if (shared)
        g_string_append_printf(call, ", %lu", shared);
    g_string_append(call, ">>>");
}

static char *call_text(const Case *test, const PlanLaunch *launch, const SourceLanguage *language)
{
    const PlanArg *args = &g_array_index(test->main->args, PlanArg, launch->first_arg);
    GString *call = g_string_new(launch->kernel);
    if (language == CUDA_LANGUAGE)
        append_configuration(call, launch, args);
    g_string_append_c(call, '(');
    for (guint i = 0, shown = 0; i < launch->arg_count; i++) {
        if (args[i].kind == ARG_LOCAL && language == CUDA_LANGUAGE)
            continue;
        g_string_append(call, shown++ ? ", " : "");
        append_argument(call, test, &args[i]);
    }
    return g_string_free(g_string_append_c(call, ')'), FALSE);
}

Styled *launch_text(const Case *test, guint index, const SourceLanguage *language)
{
    const PlanLaunch *launch = &g_array_index(test->main->launches, PlanLaunch, index);
    g_autofree char *call = call_text(test, launch, language);
    g_autoptr(GString) sizes = g_string_new(" runs with ");
    append_sizes(sizes, launch->global, launch->dimensions);
    guint64 items = 1, together = 1;
    for (guint i = 0; i < launch->dimensions; i++) {
        items *= launch->global[i];
        together *= launch->local[i];
    }
    g_string_append_printf(sizes, " work-item%s", text_plural(items));
    if (together == items && items > 1) {
        g_string_append(sizes, " in one work-group");
    } else if (together && items > 1) {
        g_string_append(sizes, " in work-groups of ");
        append_sizes(sizes, launch->local, launch->dimensions);
    }
    g_autofree char *worded = reword(language, sizes->str);
    Styled *line = styled_new(STYLE_CODE, call);
    styled_add(line, STYLE_PLAIN, worded);
    return line;
}

void page_add_launches(Page *page, const Case *test, const SourceLanguage *language)
{
    const GArray *launches = test->main->launches;
    for (guint i = 0; i < MIN(launches->len, MOST_LAUNCHES); i++) {
        g_autoptr(Styled) line = launch_text(test, i, language);
        page_add_styled(page, "  ", line);
    }
    if (launches->len > MOST_LAUNCHES)
        page_add(page, STYLE_FAINT, "  and %u more launches\n", launches->len - MOST_LAUNCHES);
}

char *input_values(const Case *test, const GPtrArray *starts, guint index, Show show)
{
    const PlanBuffer *shape = &case_buffer(test, index)->shape;
    return shape->poisoned ? NULL
                           : values_format(starts->pdata[index], shape->type,
                                           show_for(show, case_buffer(test, index)), MOST_CELLS);
}

static void append_rows(GString *text, const BufferSpec *buffer, GBytes *start, Show show)
{
    const Type type = buffer->shape.type;
    const gsize size = buffer->width * type_size(type);
    for (gsize at = 0; at < g_bytes_get_size(start); at += size) {
        g_autoptr(GBytes) row =
            g_bytes_new_from_bytes(start, at, MIN(size, g_bytes_get_size(start) - at));
        g_autofree char *values = values_format(row, type, show_for(show, buffer), MOST_CELLS);
        g_string_append_printf(text, "\n  %s", values);
    }
}

static bool is_filled(const BufferSpec *buffer)
{
    bool fills_fields = buffer->start == START_FIELDS;
    for (guint i = 0; fills_fields && i < buffer->fields->len; i++)
        fills_fields = g_array_index(buffer->fields, BufferSpec, i).start == START_FILL;
    return fills_fields || buffer->start == START_FILL;
}

static void append_fill(GString *text, const BufferSpec *buffer, GBytes *start, Show show)
{
    const Type type = buffer->shape.type;
    if (!type.layout) {
        value_append(text, buffer->low, type, show);
        return;
    }
    g_autoptr(GBytes) first = g_bytes_new_from_bytes(start, 0, type_size(type));
    g_autofree char *element = values_format(first, type, show, MOST_CELLS);
    g_string_append(text, element);
}

static char *describe_start(const Case *test, const GPtrArray *starts, guint index, Show show)
{
    const BufferSpec *buffer = case_buffer(test, index);
    const PlanBuffer *shape = &buffer->shape;
    GString *text = g_string_new(NULL);
    if (shape->poisoned) {
        g_string_append(text, "starts unwritten");
    } else if (is_filled(buffer) && shape->count >= (shape->type.layout ? 2 : FEWEST_ALIKE)) {
        g_string_append(text, "= all ");
        append_fill(text, buffer, starts->pdata[index], show_for(show, buffer));
    } else if (buffer->width && buffer->width < shape->count &&
               plan_buffer_cells(shape) <= MOST_CELLS) {
        g_string_append(text, "= row by row:");
        append_rows(text, buffer, starts->pdata[index], show);
    } else {
        g_autofree char *values = input_values(test, starts, index, show);
        g_string_append_printf(text, "= %s", values);
    }
    return g_string_free(text, FALSE);
}

void page_add_inputs(Page *page, const Case *test, const GPtrArray *starts,
                     const Exercise *exercise)
{
    for (guint i = 0; i < test->buffers->len; i++) {
        const PlanBuffer *shape = &case_buffer(test, i)->shape;
        g_autoptr(GString) name = g_string_new(NULL);
        g_string_printf(name, "%s %s[", type_spelling(shape->type, exercise->language),
                        shape->name);
        append_sizes(name, *shape->image ? shape->image : &shape->count, *shape->image ? 3 : 1);
        g_string_append(name, "] ");
        g_autofree char *start = describe_start(test, starts, i, exercise->show);
        g_autoptr(Styled) line = styled_new(STYLE_CODE, name->str);
        styled_add(line, shape->poisoned ? STYLE_FAINT : STYLE_PLAIN, start);
        page_add_styled(page, "  ", line);
    }
}
