#include "report/buffers.h"

#include <string.h>

enum { INDENT = 4, LABEL_WIDTH = 10 };

// The lines of one buffer in columns. A row that is too long for the page goes on in the next line.
typedef struct {
    const NamedValues *buffer;
    guint shown, row_length, per_line;
    int column_width, label_width;
} Grid;

// The word would make every column wide.
static const char *brief(const char *element)
{
    return g_str_equal(element, "unwritten") ? "_" : element;
}

static int widest(GStrv texts, int least)
{
    for (; texts && *texts; texts++)
        least = MAX(least, (int)strlen(brief(*texts)));
    return least;
}

static Grid grid_of(const Page *page, const NamedValues *buffer, const BufferLayout *layout)
{
    Grid grid = {buffer, g_strv_length(buffer->elements)};
    grid.row_length = buffer->width ? (guint)MIN(buffer->width, grid.shown) : grid.shown;
    grid.column_width =
        widest(buffer->elements, widest(buffer->expected, widest(buffer->before, 1)));
    grid.label_width = MAX(LABEL_WIDTH, buffer->expected ? (int)strlen(layout->expected) : 0);
    const guint room = room_within(page->width, INDENT + (guint)grid.label_width + 1);
    grid.per_line = MAX(room / (guint)(grid.column_width + 1 + !!buffer->expected), 1);
    return grid;
}

static void add_values(GPtrArray *lines, const Grid *grid, const char *label, GStrv texts,
                       guint first, guint end)
{
    const NamedValues *buffer = grid->buffer;
    const bool is_own = texts == buffer->elements;
    g_autofree char *padded = g_strdup_printf("%-*s", grid->label_width, label);
    Styled *line = styled_new(STYLE_FAINT, padded);
    for (guint i = first; i < end; i++) {
        const bool is_wrong = is_own && buffer->is_wrong && buffer->is_wrong[i];
        g_autofree char *cell = g_strdup_printf(" %*s%s", grid->column_width, brief(texts[i]),
                                                is_wrong           ? "*"
                                                : buffer->expected ? " "
                                                                   : "");
        styled_add(line,
                   is_wrong                      ? STYLE_BAD
                   : is_own && !buffer->is_input ? STYLE_PLAIN
                                                 : STYLE_FAINT,
                   cell);
    }
    g_ptr_array_add(lines, line);
}

static char *place_label(const Grid *grid, guint first)
{
    if (!grid->buffer->width)
        return g_strdup_printf("[%u]", first);
    return first % grid->row_length ? g_strdup_printf("  col %u", first % grid->row_length)
                                    : g_strdup_printf("row %u", first / grid->row_length);
}

static void add_grid(Page *page, const NamedValues *buffer, const BufferLayout *layout)
{
    const Grid grid = grid_of(page, buffer, layout);
    g_autoptr(GPtrArray) lines = lines_new();
    guint first = 0;
    for (guint end; first < grid.shown && lines->len < layout->most_lines; first = end) {
        const guint row_end = (first / grid.row_length + 1) * grid.row_length;
        end = MIN(MIN(first + grid.per_line, row_end), grid.shown);
        g_autofree char *label = place_label(&grid, first);
        add_values(lines, &grid, label, buffer->elements, first, end);
        if (buffer->expected)
            add_values(lines, &grid, layout->expected, buffer->expected, first, end);
        if (buffer->before)
            add_values(lines, &grid, "before", buffer->before, first, end);
    }
    page_add_block(page, "    ", lines);
    if (first < buffer->count)
        page_say(page, STYLE_FAINT, "    ... and %lu more%s", buffer->count - first,
                 first < grid.shown ? layout->rest : "");
}

static void add_heading(Page *page, const NamedValues *buffer)
{
    g_autoptr(GString) text = g_string_new(buffer->name);
    if (buffer->width)
        g_string_append_printf(text, ", %lu wide and %lu high", buffer->width,
                               (buffer->count + buffer->width - 1) / buffer->width);
    if (buffer->is_wrong && memchr(buffer->is_wrong, true, g_strv_length(buffer->elements)))
        g_string_append(text, " (* differs)");
    if (g_strv_contains((const char *const *)buffer->elements, "unwritten") ||
        (buffer->expected && g_strv_contains((const char *const *)buffer->expected, "unwritten")))
        g_string_append(text, " (_ is unwritten)");
    page_say(page, buffer->is_input ? STYLE_FAINT : STYLE_PLAIN, "  %s:", text->str);
}

static void add_list(Page *page, const NamedValues *buffer, const BufferLayout *layout)
{
    g_autofree char *all = g_strdup_printf("%s = %s", buffer->name, buffer->values);
    g_autoptr(Styled) text = styled_new(buffer->is_input ? STYLE_FAINT : STYLE_PLAIN, all);
    g_autoptr(GPtrArray) lines = styled_wrap(text, room_within(page->width, INDENT), KEEP_WORDS);
    if (lines->len - 1 > layout->most_lines) {
        g_autofree char *more = g_strconcat("...", layout->rest, NULL);
        g_ptr_array_set_size(lines, (gint)layout->most_lines);
        g_ptr_array_add(lines, styled_new(STYLE_FAINT, more));
    }
    lines_indent(lines, STYLE_PLAIN, "  ", "    ");
    page_add_block(page, "", lines);
}

void page_add_buffers(Page *page, const CaseResult *test, BufferLayout layout)
{
    for (guint i = 0; i < test->buffers->len; i++) {
        const NamedValues *buffer = test->buffers->pdata[i];
        if (buffer->width || buffer->expected || buffer->before) {
            add_heading(page, buffer);
            add_grid(page, buffer, &layout);
        } else {
            add_list(page, buffer, &layout);
        }
    }
}
