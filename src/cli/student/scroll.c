#include "cli/student/scroll.h"

#include "cli/student/console.h"

#include <string.h>

// The window keeps this many rows. Each of its two rules takes one more, and so does the cursor.
enum { LEAST_HEIGHT = 3, OTHER_ROWS = 3 };

static void add_rule(Page *page, const char *words)
{
    g_autoptr(Styled) line = styled_new(STYLE_FAINT, words);
    while (styled_width(line) + 1 < page->width)
        styled_add(line, STYLE_FAINT, page->unicode ? "\u2500" : "-");
    styled_shorten(line, page->columns);
    page_add(page, STYLE_FAINT, "%s", line->text->str);
    page_add(page, STYLE_PLAIN, "\n");
}

// Adds whole lines while they fit in `rows`, and returns the next.
static char **add_rows(Page *page, char **line, guint rows)
{
    for (; line[0] && line[1] && page_line_height(page, *line) <= rows; line++) {
        rows -= page_line_height(page, *line);
        g_string_append_printf(page->text, "%s\n", *line);
    }
    return line;
}

void page_add_scrolled(Page *page, Scroll *scroll, const Page *top, const Page *body,
                       const Page *bottom)
{
    const guint fixed = page_height(bottom) + OTHER_ROWS;
    const guint room = page->rows > fixed + LEAST_HEIGHT ? page->rows - fixed : LEAST_HEIGHT;
    g_auto(GStrv) pinned = g_strsplit(top->text->str, "\n", -1);
    const guint before = page_height(page);
    g_autofree char *excess = g_strjoinv("\n", add_rows(page, pinned, room - LEAST_HEIGHT));
    g_autofree char *rest = g_strconcat(excess, body->text->str, NULL);
    g_auto(GStrv) lines = g_strsplit(rest, "\n", -1);
    const guint count = MAX(g_strv_length(lines), 1) - 1;
    scroll->height = room - (page_height(page) - before);
    guint last_first = count;
    for (guint rows = 0; last_first > 0; last_first--) {
        rows += page_line_height(page, lines[last_first - 1]);
        if (rows > scroll->height)
            break;
    }
    scroll->first = MIN(scroll->first, last_first);
    g_autofree char *above = g_strdup_printf("%u more above (Up, PgUp) ", scroll->first);
    add_rule(page, scroll->first ? above : "");
    const guint end = (guint)(add_rows(page, lines + scroll->first, scroll->height) - lines);
    g_autofree char *below = g_strdup_printf("%u more below (Down, PgDn) ", count - end);
    add_rule(page, end < count ? below : "");
    g_string_append(page->text, bottom->text->str);
}

bool scroll_by_key(Scroll *scroll, int key)
{
    const guint step = key == KEY_UP || key == KEY_DOWN ? 1 : MAX(scroll->height, 2) - 1;
    if (scroll->height && (key == KEY_UP || key == KEY_PAGE_UP))
        scroll->first -= MIN(step, scroll->first);
    else if (scroll->height && (key == KEY_DOWN || key == KEY_PAGE_DOWN || key == ' '))
        scroll->first += step;
    else
        return false;
    return true;
}
