#include "report/map.h"

#include "run/vocabulary.h"

#include <string.h>

enum { MOST_ROWS = 40, MARGIN = 6 };

// The part of one axis that is drawn.
typedef struct {
    guint start, end;
    guint group; // 0 for no borders
} Span;

static bool has_border_before(Span span, guint index)
{
    return span.group && index > span.start && index % span.group == 0;
}

// At most `room` places, borders included, and among them `wanted`.
static Span span_around(guint wanted, guint length, guint group, guint room)
{
    const guint cells = MAX(group ? (room + 1) * group / (group + 1) : room, 1);
    guint start = 0;
    if (wanted >= cells)
        start = group && group <= cells ? wanted / group * group : wanted - cells / 2;
    return (Span){start, MIN(start + cells, length), group};
}

typedef struct {
    const Page *page;
    const OutputMap *map;
    Span columns, rows;
    const char *gap; // after each cell and border
} Drawing;

static Styled *row_line(const Drawing *drawing, guint y)
{
    g_autofree char *number = g_strdup_printf("%3u ", y);
    Styled *line = styled_new(STYLE_FAINT, number);
    for (guint x = drawing->columns.start; x < drawing->columns.end; x++) {
        if (has_border_before(drawing->columns, x)) {
            styled_add(line, STYLE_FAINT, drawing->page->unicode ? "│" : "|");
            styled_add(line, STYLE_FAINT, drawing->gap);
        }
        const char cell[] = {drawing->map->cells[y * drawing->map->width + x], *drawing->gap, '\0'};
        styled_add(line,
                   *cell == MAP_RIGHT   ? STYLE_TYPE
                   : *cell == MAP_WRONG ? STYLE_BAD
                                        : STYLE_WARNING,
                   cell);
    }
    return line;
}

static Styled *border_line(const Drawing *drawing)
{
    const char *dash = drawing->page->unicode ? "─" : "-", *gap = *drawing->gap ? dash : "";
    Styled *line = styled_new(STYLE_FAINT, "    ");
    for (guint x = drawing->columns.start; x < drawing->columns.end; x++) {
        styled_add(line, STYLE_FAINT, x > drawing->columns.start ? gap : "");
        if (has_border_before(drawing->columns, x)) {
            styled_add(line, STYLE_FAINT, drawing->page->unicode ? "┼" : "+");
            styled_add(line, STYLE_FAINT, gap);
        }
        styled_add(line, STYLE_FAINT, dash);
    }
    return line;
}

// Numbers the first column of each work-group, or every eighth, where there is room.
static Styled *heading_line(const Drawing *drawing)
{
    const Span columns = drawing->columns;
    const guint step = 1 + (guint)strlen(drawing->gap);
    Styled *line = styled_new(STYLE_FAINT, NULL);
    for (guint x = columns.start, place = MARGIN - 2; x < columns.end; x++, place += step) {
        place += has_border_before(columns, x) ? step : 0;
        g_autofree char *number = g_strdup_printf("%u", x);
        const bool has_room = styled_width(line) < place &&
                              place + strlen(number) <= room_within(drawing->page->columns, 2);
        if (has_room && (x == columns.start || x % (columns.group ? columns.group : 8) == 0)) {
            styled_pad(line, place);
            styled_add(line, STYLE_FAINT, number);
        }
    }
    return line;
}

static void add_caption(Page *page, const Drawing *drawing, const char *case_name,
                        const SourceLanguage *language)
{
    const OutputMap *map = drawing->map;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "`%s` in \"%s\", %u wide and %u high", map->buffer, case_name, map->width,
                    map->height);
    g_autofree char *groups = reword(language, "work-groups");
    if (map->group_width)
        g_string_append_printf(text, ", in %s of %u x %u", groups, map->group_width,
                               map->group_height);
    const Span columns = drawing->columns, rows = drawing->rows;
    if (columns.end - columns.start < map->width || rows.end - rows.start < map->height)
        g_string_append_printf(text, "; columns %u to %u of rows %u to %u", columns.start,
                               columns.end - 1, rows.start, rows.end - 1);
    g_string_append_printf(text, ":\n%c right   %c wrong   %c unwritten", MAP_RIGHT, MAP_WRONG,
                           MAP_UNWRITTEN);
    page_add_wrapped(page, STYLE_PLAIN, "  ", text->str);
}

void page_add_map(Page *page, const OutputMap *map, const char *case_name,
                  const SourceLanguage *language)
{
    const guint first = (guint)strspn(map->cells, (const char[]){MAP_RIGHT, '\0'});
    const guint room = room_within(page->width, MARGIN);
    // Groups one cell across would be all border.
    const guint across = map->group_width > 1 ? map->group_width : 0;
    const guint down = map->group_height > 1 ? map->group_height : 0;
    const bool is_roomy = span_around(0, map->width, across, room / 2).end == map->width;
    const Drawing drawing = {
        page, map, span_around(first % map->width, map->width, across, room),
        span_around(MIN(first / map->width, map->height - 1), map->height, down, MOST_ROWS),
        is_roomy ? " " : ""};
    g_autoptr(GPtrArray) lines = lines_new();
    g_ptr_array_add(lines, heading_line(&drawing));
    for (guint y = drawing.rows.start; y < drawing.rows.end; y++) {
        if (has_border_before(drawing.rows, y))
            g_ptr_array_add(lines, border_line(&drawing));
        g_ptr_array_add(lines, row_line(&drawing, y));
    }
    add_caption(page, &drawing, case_name, language);
    page_add_block(page, "  ", lines);
}
