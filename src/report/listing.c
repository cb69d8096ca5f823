#include "report/listing.h"

#include <string.h>

enum { GUTTER = 7 };

// Each group of the pattern has the style of the same number.
static const Style token_styles[] = {STYLE_PLAIN,   STYLE_COMMENT, STYLE_LITERAL,
                                     STYLE_KEYWORD, STYLE_TYPE,    STYLE_CODE};
static const char token_pattern[] =
    "(//.*|/\\*[\\s\\S]*?(?:\\*/|\\z))"
    "|(\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+'|\\b[0-9][\\w.]*|\\b(?:true|false)\\b)"
    "|(#\\s*[a-z]+|\\b(?:__)?(?:kernel|global|local|constant|private|read_only|write_only|"
    "read_write|if|else|for|while|do|switch|case|default|break|continue|return|goto|const|"
    "volatile|restrict|static|inline|struct|union|enum|typedef|sizeof|extern|template|typename|"
    "namespace|using|constexpr|auto|(?:global|device|host|shared|constant|restrict|forceinline)__)"
    "\\b)"
    "|\\b(void|bool|(?:un)?signed|(?:u?(?:char|short|int|long)|half|float|double)(?:[2348]|16)?|"
    "\\w+_t)\\b"
    "|\\b([A-Za-z_]\\w*)(?=\\()";

static const GRegex *token_regex(void)
{
    static GRegex *regex;
    static gsize is_made;
    if (g_once_init_enter(&is_made)) {
        regex = g_regex_new(token_pattern, G_REGEX_RAW, 0, NULL);
        g_once_init_leave(&is_made, 1);
    }
    return regex;
}

Styled *highlight(const Page *page, const char *source)
{
    Styled *styled = styled_new(STYLE_PLAIN, source);
    if (!page->colour)
        return styled;
    g_autoptr(GMatchInfo) token = NULL;
    for (g_regex_match(token_regex(), styled->text->str, 0, &token); g_match_info_matches(token);
         g_match_info_next(token, NULL)) {
        const gint group = g_match_info_get_match_count(token) - 1;
        gint start = 0, end = 0;
        g_match_info_fetch_pos(token, group, &start, &end);
        memset(styled->styles->str + start, (int)token_styles[group], (size_t)(end - start));
    }
    return styled;
}

GPtrArray *listing_lines(const Page *page, const char *source, guint first, guint columns)
{
    g_autoptr(Styled) code = highlight(page, source);
    g_autoptr(GPtrArray) whole = styled_wrap(code, UNLIMITED_ROOM, KEEP_WORDS);
    const char *bar = page->unicode ? "│" : "|";
    g_autofree char *blank = g_strdup_printf("%4s %s   ", "", bar);
    GPtrArray *lines = lines_new();
    for (guint i = 0; i < whole->len; i++) {
        const Styled *line = whole->pdata[i];
        const bool fits = styled_width(line) <= room_within(columns, GUTTER);
        GPtrArray *parts =
            styled_wrap(line, fits ? UNLIMITED_ROOM : room_within(columns, GUTTER + 2), CUT_WORDS);
        if (parts->len == 0)
            g_ptr_array_add(parts, styled_new(STYLE_PLAIN, NULL));
        g_autofree char *gutter = g_strdup_printf("%4u %s ", first + i, bar);
        lines_indent(parts, STYLE_FAINT, gutter, blank);
        g_ptr_array_extend_and_steal(lines, parts);
    }
    return lines;
}

void page_add_listing(Page *page, const char *source, guint first)
{
    g_autoptr(GPtrArray) lines = listing_lines(page, source, first, page->columns);
    page_add_block(page, "", lines);
}
