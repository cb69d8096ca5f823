#include "report/styled.h"

#include "base/text.h"

#include <string.h>

enum { TAB_STOP = 4, USUAL_LENGTH = 100 };

Styled *styled_new(Style style, const char *text)
{
    Styled *styled = g_new(Styled, 1);
    *styled = (Styled){g_string_sized_new(USUAL_LENGTH), g_string_sized_new(USUAL_LENGTH)};
    if (text)
        styled_add(styled, style, text);
    return styled;
}

void styled_free(Styled *styled)
{
    g_string_free(styled->text, TRUE);
    g_string_free(styled->styles, TRUE);
    g_free(styled);
}

static void style_rest(Styled *styled, Style style)
{
    const gsize start = styled->styles->len;
    g_string_set_size(styled->styles, styled->text->len);
    memset(styled->styles->str + start, (int)style, styled->text->len - start);
}

void styled_add(Styled *styled, Style style, const char *text)
{
    const char *end = text;
    while (*end >= ' ' && *end <= '~')
        end++;
    if (!*end) { // as nearly all is, and a long list feels the difference
        g_string_append_len(styled->text, text, end - text);
        style_rest(styled, style);
        return;
    }
    g_autofree char *printable = text_printable(text);
    const char *line = printable;
    for (const char *at = printable; *at; at++) {
        line = *at == '\n' ? at + 1 : line;
        if (*at == '\t') {
            g_string_append_len(styled->text, "    ", TAB_STOP - (at - line) % TAB_STOP);
            line = at + 1;
        } else {
            g_string_append_c(styled->text, *at);
        }
    }
    style_rest(styled, style);
}

static void append_part(Styled *styled, const Styled *from, gsize start, gsize end)
{
    g_string_append_len(styled->text, from->text->str + start, (gssize)(end - start));
    g_string_append_len(styled->styles, from->styles->str + start, (gssize)(end - start));
}

void styled_append(Styled *styled, const Styled *more)
{
    append_part(styled, more, 0, more->text->len);
}

void styled_pad(Styled *styled, guint columns)
{
    for (guint width = styled_width(styled); width < columns; width++)
        g_string_append_c(styled->text, ' ');
    style_rest(styled, STYLE_PLAIN);
}

static guint columns_at(const char *at)
{
    if ((guchar)*at < 0x80)
        return 1;
    const gunichar c = g_utf8_get_char(at);
    return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

guint styled_width(const Styled *styled)
{
    guint width = 0;
    for (const char *at = styled->text->str; *at; at = g_utf8_next_char(at))
        width += columns_at(at);
    return width;
}

// Where the text from `start` stops fitting `room`, or its line ends.
static gsize fitting_end(const Styled *styled, gsize start, guint room)
{
    const char *at = styled->text->str + start;
    for (guint width = 0; *at && *at != '\n' && (width += columns_at(at)) <= room;)
        at = g_utf8_next_char(at);
    return (gsize)(at - styled->text->str);
}

void styled_shorten(Styled *styled, guint columns)
{
    const bool is_short = styled->text->len <= columns && !strchr(styled->text->str, '\n');
    if (is_short || fitting_end(styled, 0, columns) == styled->text->len)
        return;
    const gsize end = fitting_end(styled, 0, MAX(columns, 3) - 3);
    const Style style = (Style)styled->styles->str[end];
    g_string_truncate(styled->text, end);
    g_string_truncate(styled->styles, end);
    styled_add(styled, style, "...");
}

GPtrArray *lines_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)styled_free);
}

void lines_indent(GPtrArray *lines, Style style, const char *first, const char *rest)
{
    for (guint i = 0; i < lines->len; i++) {
        g_autoptr(Styled) line = lines->pdata[i];
        lines->pdata[i] = styled_new(style, i ? rest : first);
        styled_append(lines->pdata[i], line);
    }
}

// The last space after `start` and up to `end`, or 0. One inside code is the last resort.
static gsize last_space(const Styled *styled, gsize start, gsize end)
{
    gsize inside_code = 0;
    for (gsize at = end; at > start; at--) {
        if (styled->text->str[at] != ' ' || styled->text->str[at - 1] == ' ')
            continue;
        if (styled->styles->str[at] != STYLE_CODE)
            return inside_code && at - start < (end - start) / 2 ? inside_code : at;
        inside_code = MAX(inside_code, at);
    }
    return inside_code;
}

static gsize find_break(const Styled *styled, gsize start, guint room, LongWords long_words)
{
    const char *text = styled->text->str;
    const gsize end = fitting_end(styled, start, MAX(room, 2));
    if (!text[end] || text[end] == '\n')
        return end;
    const gsize space = last_space(styled, start, end);
    if (space)
        return space;
    // Scripts with wide characters have no spaces to break at.
    return long_words == CUT_WORDS || columns_at(text + end) == 2
               ? end
               : end + strcspn(text + end, " \n");
}

GPtrArray *styled_wrap(const Styled *styled, guint room, LongWords long_words)
{
    GPtrArray *lines = lines_new();
    const char *text = styled->text->str;
    guint indent = 0;
    for (gsize at = 0; text[at];) {
        const bool is_carried = at > 0 && text[at - 1] != '\n';
        const gsize spaces = strspn(text + at, " ");
        indent = is_carried ? indent : (guint)MIN(spaces, room / 2);
        at += spaces;
        const gsize end = find_break(styled, at, room - indent, long_words);
        if (!is_carried || end > at) {
            Styled *line = styled_new(STYLE_PLAIN, NULL);
            styled_pad(line, end > at ? indent : 0);
            append_part(line, styled, at, end);
            g_ptr_array_add(lines, line);
        }
        at = end + (text[end] == '\n');
    }
    return lines;
}
