#include "report/page.h"

#include "base/text.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST = 100, NARROWEST = 20 };

Page page_for(FILE *stream)
{
    const bool terminal = stream && isatty(fileno(stream));
    const char *no_colour = g_getenv("NO_COLOR");
    struct winsize size = {0};
    if (terminal)
        ioctl(fileno(stream), TIOCGWINSZ, &size);
    return (Page){g_string_new(NULL),
                  terminal && !(no_colour && *no_colour) &&
                      g_strcmp0(g_getenv("TERM"), "dumb") != 0,
                  size.ws_col ? CLAMP(size.ws_col, NARROWEST, WIDEST) : WIDEST};
}

void page_clear(Page *page)
{
    g_string_free(page->text, TRUE);
}

void page_add(Page *page, Style style, const char *format, ...)
{
    static const char *const codes[] = {"", "1", "2", "1;32", "1;31", "33", "36"};
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *printable = text_printable(text);
    if (page->colour && style != STYLE_PLAIN)
        g_string_append_printf(page->text, "\033[%sm%s\033[0m", codes[style], printable);
    else
        g_string_append(page->text, printable);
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

void page_add_wrapped(Page *page, Style style, const char *prefix, const char *text)
{
    g_autofree char *wrapped = g_utf8_make_valid(text, -1);
    const glong room = MAX((glong)page->width - g_utf8_strlen(prefix, -1), NARROWEST / 2);
    char *line = wrapped, *space = NULL;
    for (char *at = wrapped; *at; at = g_utf8_next_char(at)) {
        if (*at == '\n' || (space && g_utf8_pointer_to_offset(line, at) >= room && *at != ' ')) {
            line = *at == '\n' ? at : space;
            *line++ = '\n';
            space = NULL;
        } else if (*at == ' ' && at > line && at[-1] != ' ') {
            space = at;
        }
    }
    page_add_lines(page, style, prefix, wrapped);
}

void page_flush(Page *page, FILE *stream)
{
    fputs(page->text->str, stream);
    fflush(stream);
    g_string_truncate(page->text, 0);
}
