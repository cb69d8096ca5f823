#include "report/page.h"

#include "base/text.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST = 100, LEAST_ROOM = 8, USUAL_COLUMNS = 80, USUAL_ROWS = 24 };

Page page_for(FILE *stream)
{
    if (!stream || !isatty(fileno(stream)))
        return (Page){g_string_new(NULL), false, WIDEST, UNLIMITED_ROOM, UNLIMITED_ROOM};
    const char *no_colour = g_getenv("NO_COLOR");
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    const guint columns = size.ws_col ? size.ws_col : USUAL_COLUMNS;
    return (Page){.text = g_string_new(NULL),
                  .colour = !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
                  .width = MIN(columns, WIDEST),
                  .columns = columns,
                  .rows = size.ws_row ? size.ws_row : USUAL_ROWS,
                  .unicode = g_get_charset(NULL)};
}

void page_clear(Page *page)
{
    g_string_free(page->text, TRUE);
}

static void add_run(Page *page, Style style, const char *printable, gsize size)
{
    static const char *const codes[] = {
        [STYLE_BOLD] = "1",     [STYLE_FAINT] = "2",      [STYLE_GOOD] = "1;32",
        [STYLE_BAD] = "1;31",   [STYLE_WARNING] = "33",   [STYLE_CODE] = "36",
        [STYLE_ITALIC] = "3",   [STYLE_KEYWORD] = "35",   [STYLE_TYPE] = "32",
        [STYLE_LITERAL] = "33", [STYLE_COMMENT] = "3;34", [STYLE_SELECTED] = "7"};
    if (page->colour && style != STYLE_PLAIN && size > 0)
        g_string_append_printf(page->text, "\033[%sm%.*s\033[0m", codes[style], (int)size,
                               printable);
    else
        g_string_append_len(page->text, printable, (gssize)size);
}

void page_add(Page *page, Style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *printable = text_printable(text);
    add_run(page, style, printable, strlen(printable));
}

void page_add_lines(Page *page, Style style, const char *prefix, const char *text)
{
    for (const char *line = text; *line;) {
        const size_t length = strcspn(line, "\n");
        page_add(page, STYLE_FAINT, "%s", prefix);
        page_add(page, style, "%.*s", (int)length, line);
        g_string_append_c(page->text, '\n');
        line += length + (line[length] == '\n');
    }
}

static void add_line(Page *page, const Styled *line)
{
    gsize size = line->text->len;
    while (size > 0 && line->text->str[size - 1] == ' ' &&
           line->styles->str[size - 1] != STYLE_SELECTED)
        size--;
    for (gsize start = 0, end = 0; start < size; start = end) {
        while (end < size && line->styles->str[end] == line->styles->str[start])
            end++;
        add_run(page, (Style)line->styles->str[start], line->text->str + start, end - start);
    }
    g_string_append_c(page->text, '\n');
}

void page_add_block(Page *page, const char *prefix, const GPtrArray *lines)
{
    const Style style = prefix[strspn(prefix, " ")] ? STYLE_FAINT : STYLE_PLAIN;
    for (guint i = 0; i < lines->len; i++) {
        const Styled *line = lines->pdata[i];
        if (*prefix && line->text->len > 0)
            page_add(page, style, "%s", prefix);
        add_line(page, line);
    }
}

void page_squeeze(Page *page, guint spare_rows)
{
    if (!page_fits(page, spare_rows))
        g_string_replace(page->text, "\n\n", "\n", 0);
}

guint room_within(guint columns, guint margin)
{
    return columns > margin + LEAST_ROOM ? columns - margin : LEAST_ROOM;
}

void page_add_styled(Page *page, const char *prefix, const Styled *text)
{
    const guint room = room_within(page->width, (guint)g_utf8_strlen(prefix, -1));
    g_autoptr(GPtrArray) lines = styled_wrap(text, room, KEEP_WORDS);
    page_add_block(page, prefix, lines);
}

void page_add_wrapped(Page *page, Style style, const char *prefix, const char *text)
{
    g_autoptr(Styled) styled = styled_new(style, text);
    page_add_styled(page, prefix, styled);
}

void page_say(Page *page, Style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    page_add_wrapped(page, style, "", text);
}

void page_add_gap(Page *page)
{
    const GString *text = page->text;
    if (text->len > 1 && text->str[text->len - 2] != '\n')
        g_string_append_c(page->text, '\n');
}

guint page_line_height(const Page *page, const char *line)
{
    g_autoptr(Styled) plain = styled_new(STYLE_PLAIN, NULL);
    while (*line && *line != '\n') {
        g_autofree char *run = g_strndup(line, strcspn(line, "\033\n"));
        styled_add(plain, STYLE_PLAIN, run);
        line += strlen(run);
        if (*line == '\033')
            line += strcspn(line, "mHJ") + 1;
    }
    return (MAX(styled_width(plain), 1) - 1) / page->columns + 1;
}

guint page_height(const Page *page)
{
    guint rows = 0;
    for (const char *line = page->text->str, *end; (end = strchr(line, '\n')); line = end + 1)
        rows += page_line_height(page, line);
    return rows;
}

bool page_fits(const Page *page, guint spare_rows)
{
    return page->rows == UNLIMITED_ROOM || page_height(page) + spare_rows <= page->rows;
}

void page_flush(Page *page, FILE *stream)
{
    fputs(page->text->str, stream);
    fflush(stream);
    g_string_truncate(page->text, 0);
}
