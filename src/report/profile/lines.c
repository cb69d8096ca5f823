// The source, with a column of figures beside it for each kind of cost that the kernel has.
#include "report/listing.h"
#include "report/profile/parts.h"

#include <string.h>

enum { LONGEST_IDLE_RUN = 8, GUTTER = 7, NARROW_ROOM = 60 };

typedef struct {
    double value; // negative where the line has none
    bool is_bad;
} Figure;

// Of the line's loads or of its stores, whichever take more.
static Figure sectors_figure(const LineProfile *line)
{
    Figure figure = {-1};
    for (Traffic traffic = 0; !traffic_is_local(traffic); traffic++) {
        const guint64 requests = line->counts[traffic_requests(traffic)];
        if (requests)
            figure.value =
                MAX(figure.value, (double)line->counts[traffic_cost(traffic)] / (double)requests);
        figure.is_bad |= line->excess[traffic] > requests;
    }
    return figure;
}

static Figure conflicts_figure(const LineProfile *line)
{
    const guint64 conflicts = line->excess[TRAFFIC_LOCAL_LOAD] + line->excess[TRAFFIC_LOCAL_STORE];
    const bool has_any =
        line->counts[COUNT_LOCAL_LOAD_REQUESTS] || line->counts[COUNT_LOCAL_STORE_REQUESTS];
    return (Figure){has_any ? (double)conflicts : -1, conflicts > 0};
}

static Figure lanes_figure(const LineProfile *line)
{
    return (Figure){line->runs ? (double)line->lanes / (double)line->runs : -1,
                    2 * line->lanes < line->runs * REQUEST_LANES};
}

static Figure divergence_figure(const LineProfile *line)
{
    const guint64 all = line->counts[COUNT_BRANCHES];
    const guint64 divergent = line->counts[COUNT_DIVERGENT_BRANCHES];
    return (Figure){all ? (double)divergent : -1, 4 * divergent > all};
}

static const struct {
    const char *heading[2];
    int decimals;
    Figure (*figure)(const LineProfile *line);
} columns[] = {{{"sectors/", "request"}, 1, sectors_figure},
               {{"bank", "conflicts"}, 0, conflicts_figure},
               {{"active", "lanes"}, 0, lanes_figure},
               {{"divergent", "branches"}, 0, divergence_figure}};

enum { COLUMNS = G_N_ELEMENTS(columns) };

typedef struct {
    int widths[COLUMNS]; // 0 for a column that no line has
    guint margin;        // of them all
} Layout;

static Layout layout_for(const GArray *lines)
{
    Layout layout = {{0}};
    for (guint column = 0; column < COLUMNS; column++) {
        const char *const *heading = columns[column].heading;
        const int least = (int)MAX(strlen(heading[0]), strlen(heading[1]));
        for (guint i = 0; i < lines->len; i++) {
            const double value =
                columns[column].figure(&g_array_index(lines, LineProfile, i)).value;
            const int width = g_snprintf(NULL, 0, "%.*f", columns[column].decimals, value);
            if (value >= 0)
                layout.widths[column] = MAX(layout.widths[column], MAX(least, width) + 1);
        }
        layout.margin += (guint)layout.widths[column];
    }
    return layout;
}

static void add_headings(Page *page, const Layout *layout)
{
    for (guint row = 0; row < 2; row++) {
        for (guint column = 0; column < COLUMNS; column++)
            if (layout->widths[column])
                page_add(page, STYLE_FAINT, "%*s", layout->widths[column],
                         columns[column].heading[row]);
        page_add(page, STYLE_PLAIN, "\n");
    }
}

// Returns whether any of them is bad.
static bool add_figures(Styled *row, const Layout *layout, const LineProfile *line)
{
    bool is_bad = false;
    for (guint column = 0, end = 0; column < COLUMNS; column++) {
        const Figure figure = line ? columns[column].figure(line) : (Figure){-1};
        g_autofree char *text = g_strdup_printf("%*.*f", layout->widths[column],
                                                columns[column].decimals, figure.value);
        if (figure.value >= 0)
            styled_add(row, figure.is_bad ? STYLE_WARNING : STYLE_PLAIN, text);
        end += (guint)layout->widths[column];
        styled_pad(row, end);
        is_bad |= figure.is_bad;
    }
    return is_bad;
}

// A line that has a bad figure is wrapped, and any other is cut to one row.
static void add_line(Page *page, const Layout *layout, const LineProfile *line, Styled *code,
                     guint number, bool is_marked)
{
    g_autoptr(Styled) start = styled_new(STYLE_PLAIN, NULL);
    const bool is_whole = add_figures(start, layout, line) || is_marked;
    const guint room = room_within(page->columns, layout->margin + GUTTER);
    // The figures leave little room, so the indent gives up half of its own.
    const gssize spare = room < NARROW_ROOM ? (gssize)strspn(code->text->str, " ") / 2 : 0;
    g_string_erase(code->text, 0, spare);
    g_string_erase(code->styles, 0, spare);
    if (!is_whole)
        styled_shorten(code, room);
    g_autoptr(GPtrArray) parts = styled_wrap(code, room, CUT_WORDS);
    if (parts->len == 0)
        g_ptr_array_add(parts, styled_new(STYLE_PLAIN, NULL));
    const char *bar = page->unicode ? "│" : "|";
    g_autofree char *gutter = g_strdup_printf("%4u %s ", number, is_marked ? ">" : bar);
    g_autofree char *blank = g_strdup_printf("%*s%s ", (int)layout->margin + GUTTER - 2, "", bar);
    lines_indent(parts, is_marked ? STYLE_BAD : STYLE_FAINT, gutter, blank);
    styled_append(start, parts->pdata[0]);
    styled_free(parts->pdata[0]);
    parts->pdata[0] = g_steal_pointer(&start);
    page_add_block(page, "", parts);
}

void page_add_line_figures(Page *page, const GArray *lines, const Source *source, guint32 marked)
{
    const Layout layout = layout_for(lines);
    g_autoptr(Styled) whole = highlight(page, source->text);
    g_autoptr(GPtrArray) code = styled_wrap(whole, UNLIMITED_ROOM, KEEP_WORDS);
    const LineProfile *next = (const LineProfile *)(gconstpointer)lines->data;
    guint left = lines->len;
    add_headings(page, &layout);
    for (guint number = 1, last_run = 0; number <= code->len; number++) {
        for (; left && next->line < number; left--)
            next++;
        const guint next_run = left ? MIN(next->line, code->len + 1) : code->len + 1;
        // Of many lines in a row that never ran, only the first and the last few are shown.
        if (number == last_run + 3 && next_run - last_run > LONGEST_IDLE_RUN + 1) {
            page_add(page, STYLE_FAINT, "%*s\n", (int)layout.margin + GUTTER - 3, "...");
            number = left ? next_run - 4 : code->len;
            continue;
        }
        last_run = next_run == number ? number : last_run;
        add_line(page, &layout, next_run == number ? next : NULL, code->pdata[number - 1], number,
                 number == marked);
    }
}
