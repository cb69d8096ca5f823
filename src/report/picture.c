#include "report/picture.h"

#include "report/table.h"

#include <string.h>

enum { LANES = 32, LANES_TOGETHER = 8, MOST_ROWS = 64, MOST_CELLS = 128 };

// A buffer's contents.
typedef struct {
    const char *name;
    Type type;
    Show show;
    bool was_poisoned;
    const char *data;
    size_t elements, cells;
} View;

Show show_for(Show show, const BufferSpec *buffer)
{
    if (buffer->has_show)
        return buffer->show;
    return show == SHOW_CHAR && buffer->shape.type.bytes > 1 ? SHOW_DEC : show;
}

static View view_of(const Question *question, const char *name, bool before)
{
    const Case *test = question->cases->pdata[0];
    const guint index = (guint)case_find_buffer(test, name);
    const BufferSpec *buffer = case_buffer(test, index);
    const PlanBuffer *shape = &buffer->shape;
    const GPtrArray *all = before && !shape->poisoned ? question->starts : question->buffers;
    return (View){name,
                  shape->type,
                  show_for(question->exercise->show, buffer),
                  case_buffer(test, buffer->storage)->shape.poisoned,
                  g_bytes_get_data(all->pdata[index], NULL),
                  shape->count,
                  plan_buffer_cells(shape)};
}

static guint64 cell_of(const View *view, size_t cell)
{
    return cell_get(view->type, view->data, cell);
}

static bool is_unwritten(const View *view, size_t cell)
{
    return view->was_poisoned && cell_of(view, cell) == type_poison(cell_type(view->type, cell));
}

static void add_more(Page *page, size_t shown, size_t all)
{
    if (shown < all)
        page_add(page, STYLE_FAINT, "  and %zu more\n", all - shown);
}

static Styled *ballot_lanes(const Page *page, guint32 mask)
{
    Styled *lanes = styled_new(STYLE_PLAIN, NULL);
    for (guint lane = 0; lane < LANES; lane++) {
        styled_add(lanes, STYLE_PLAIN, lane > 0 && lane % LANES_TOGETHER == 0 ? " " : "");
        if (mask >> lane & 1)
            styled_add(lanes, STYLE_GOOD, "1");
        else
            styled_add(lanes, STYLE_FAINT, page->unicode ? "·" : ".");
    }
    return lanes;
}

// A mask that every lane of a warp has stored is drawn once.
static size_t end_of_equal_masks(const View *view, size_t first)
{
    size_t end = first + 1;
    while (view->cells >= LANES && end < view->cells && end % LANES != 0 &&
           cell_of(view, end) == cell_of(view, first))
        end++;
    return end;
}

static void add_ballot(Page *page, const View *view)
{
    const bool is_narrow = page->columns < 64 + strlen(view->name);
    g_auto(Table) table = table_of(is_narrow ? 1 : 3, ALIGN_LEFT);
    if (!is_narrow)
        table_add(&table, STYLE_FAINT, "lane");
    table_add(&table, STYLE_FAINT, "0        8        16       24");
    if (!is_narrow)
        table_add(&table, STYLE_FAINT, "lane 0 is bit 0");
    size_t cell = 0;
    for (size_t row = 0; cell < view->cells && row < MOST_ROWS; row++) {
        const size_t end = end_of_equal_masks(view, cell);
        const guint32 mask = (guint32)cell_of(view, cell);
        const bool is_blank = is_unwritten(view, cell);
        g_autofree char *label = end - cell > 1
                                     ? g_strdup_printf("%s[%zu..%zu]", view->name, cell, end - 1)
                                     : g_strdup_printf("%s[%zu]", view->name, cell);
        g_autofree char *sum =
            is_blank ? g_strdup("")
                     : g_strdup_printf("0x%08x, %d set", mask, __builtin_popcount(mask));
        table_add(&table, STYLE_PLAIN, "%s %s", label, is_narrow ? sum : "");
        g_ptr_array_add(table.cells,
                        is_blank ? styled_new(STYLE_FAINT, "unwritten") : ballot_lanes(page, mask));
        if (!is_narrow)
            table_add(&table, STYLE_PLAIN, "%s", sum);
        cell = end;
    }
    page_add_table(page, "  ", &table);
    add_more(page, cell, view->cells);
}

static Styled *cell_text(const View *view, size_t cell, Style style)
{
    g_autoptr(GString) text = g_string_new(NULL);
    value_append(text, cell_of(view, cell), cell_type(view->type, cell), view->show);
    return styled_new(style, is_unwritten(view, cell) ? "_" : text->str);
}

static bool has_several_vectors(const View *view)
{
    return view->type.lanes > 1 && view->elements > 1;
}

static Styled *lane_name(const View *view, size_t cell, Style style)
{
    const size_t lanes = view->type.lanes;
    g_autofree char *name = has_several_vectors(view)
                                ? g_strdup_printf("%zu.%zu", cell / lanes, cell % lanes)
                                : g_strdup_printf("%zu", cell);
    return styled_new(style, name);
}

// The only cell of the source that holds this value, or -1.
static gssize origin_of(const View *source, guint64 bits)
{
    gssize origin = -1;
    for (size_t cell = 0; cell < source->cells; cell++) {
        if (cell_of(source, cell) != bits)
            continue;
        if (origin >= 0)
            return -1;
        origin = (gssize)cell;
    }
    return origin;
}

// NULL unless the values alone tell where each came from.
static GPtrArray *origins_row(const View *source, const View *result)
{
    g_autoptr(GPtrArray) row = lines_new();
    g_ptr_array_add(row, styled_new(STYLE_PLAIN, "from"));
    for (size_t cell = 0; cell < MIN(result->cells, MOST_CELLS); cell++) {
        const gssize origin = origin_of(source, cell_of(result, cell));
        if (origin < 0 || source->type.kind != result->type.kind)
            return NULL;
        g_ptr_array_add(row, lane_name(source, (size_t)origin, STYLE_CODE));
    }
    return g_steal_pointer(&row);
}

static void add_lane_rows(GPtrArray *rows, const View *view)
{
    GPtrArray *lanes = lines_new(), *values = lines_new();
    g_ptr_array_add(lanes, styled_new(STYLE_FAINT, "lane"));
    g_ptr_array_add(values, styled_new(STYLE_PLAIN, view->name));
    for (size_t cell = 0; cell < MIN(view->cells, MOST_CELLS); cell++) {
        g_ptr_array_add(lanes, lane_name(view, cell, STYLE_FAINT));
        g_ptr_array_add(values, cell_text(view, cell, STYLE_BOLD));
    }
    g_ptr_array_add(rows, lanes);
    g_ptr_array_add(rows, values);
}

// The widest of the rows' cells from `first` to before `end`.
static guint widest_cell(const GPtrArray *rows, guint first, guint end)
{
    guint widest = 0;
    for (guint i = 0; i < rows->len; i++) {
        const GPtrArray *row = rows->pdata[i];
        for (guint cell = first; cell < MIN(end, row->len); cell++)
            widest = MAX(widest, styled_width(row->pdata[cell]));
    }
    return widest;
}

// Each row starts with its label. A strip holds a power of two of lanes, as many as fit.
static void add_strips(Page *page, const GPtrArray *rows, guint first_row, guint end_row)
{
    const guint label = widest_cell(rows, 0, 1) + 1, step = widest_cell(rows, 1, G_MAXUINT) + 1;
    const guint fitting = CLAMP(room_within(page->width, label + 2) / step, 1, LANES);
    const guint lanes = 1U << (g_bit_storage(fitting) - 1);
    for (guint start = 1; start < ((const GPtrArray *)rows->pdata[first_row])->len;
         start += lanes) {
        g_autoptr(GPtrArray) lines = lines_new();
        for (guint i = first_row; i < end_row; i++) {
            const GPtrArray *row = rows->pdata[i];
            Styled *line = styled_new(STYLE_PLAIN, NULL);
            styled_append(line, row->pdata[0]);
            for (guint cell = start; cell < MIN(start + lanes, row->len); cell++) {
                styled_pad(line,
                           label + (cell - start + 1) * step - styled_width(row->pdata[cell]));
                styled_append(line, row->pdata[cell]);
            }
            g_ptr_array_add(lines, line);
        }
        page_add_block(page, "  ", lines);
    }
}

static void add_shuffle(Page *page, const View *source, const View *result)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    add_lane_rows(rows, source);
    add_lane_rows(rows, result);
    GPtrArray *origins = origins_row(source, result);
    if (origins)
        g_ptr_array_add(rows, origins);
    add_strips(page, rows, 0, 2);
    add_more(page, MOST_CELLS, source->cells);
    page_add_gap(page);
    add_strips(page, rows, 2, rows->len);
    add_more(page, MOST_CELLS, result->cells);
    if (has_several_vectors(source) || has_several_vectors(result))
        page_add_wrapped(page, STYLE_FAINT, "  ", "1.0 means lane 0 of the buffer's element [1].");
}

static char *trace_entry(const View *view, size_t entry, bool by_lane)
{
    const size_t size = type_size(view->type);
    if (by_lane) {
        GString *text = g_string_new(NULL);
        value_append(text, cell_of(view, entry), cell_type(view->type, entry), view->show);
        return g_string_free(text, FALSE);
    }
    g_autoptr(GBytes) bytes = g_bytes_new_static(view->data + entry * size, size);
    return values_format(bytes, view->type, view->show, view->type.lanes);
}

static void add_trace(Page *page, const View *view, char **headings)
{
    const guint columns = g_strv_length(headings);
    const bool by_lane = columns == view->type.lanes;
    g_auto(Table) table = table_of(columns + 1, ALIGN_RIGHT);
    table_add(&table, STYLE_FAINT, "row");
    for (char **heading = headings; *heading; heading++)
        table_add(&table, STYLE_BOLD, "%s", *heading);
    size_t written = 0;
    while (written < view->elements && !is_unwritten(view, written * view->type.lanes))
        written++;
    const size_t entries = by_lane ? written * columns : written;
    for (size_t entry = 0; entry < MIN(entries, MOST_ROWS * columns); entry++) {
        if (entry % columns == 0)
            table_add(&table, STYLE_FAINT, "%zu", entry / columns);
        g_autofree char *values = trace_entry(view, entry, by_lane);
        table_add(&table, STYLE_PLAIN, "%s", values);
    }
    page_add_table(page, "  ", &table);
    add_more(page, MOST_ROWS, (entries + columns - 1) / columns);
}

void page_add_picture(Page *page, const Question *question)
{
    const Picture *picture = &question->exercise->picture;
    if (picture->kind == PICTURE_NONE || question->buffers->len == 0)
        return;
    const View view = view_of(question, picture->buffer, false);
    page_add_gap(page);
    if (picture->kind == PICTURE_BALLOT) {
        add_ballot(page, &view);
    } else if (picture->kind == PICTURE_TABLE) {
        add_trace(page, &view, picture->columns);
    } else {
        const View source = view_of(question, picture->source, true);
        add_shuffle(page, &source, &view);
    }
}
