#include "report/markdown_tree.h"

#include <string.h>

// The line below a table's headings, such as |---|:-:|.
static bool is_table_rule(const char *line)
{
    return line && strchr(line, '|') && strchr(line, '-') && !line[strspn(line, "|-:> \t")];
}

// GitHub ends a cell at the bar of `a | b`, and drops what then has no column.
static void append_row(GString *text, const char *row)
{
    bool in_code = false;
    for (const char *at = row; *at; at++) {
        const bool is_escaped = at > row && at[-1] == '\\';
        if (*at == '`' && at[1] != '`')
            in_code = !in_code && !is_escaped && strchr(at + 1, '`');
        if (*at == '|' && in_code && !is_escaped)
            g_string_append_c(text, '\\');
        g_string_append_c(text, *at);
    }
}

static GString *with_bars_escaped(const char *markdown)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(markdown, "\n", -1);
    bool in_table = false;
    for (char **line = lines; *line; line++) {
        in_table = strchr(*line, '|') && (in_table || is_table_rule(line[1]));
        if (in_table)
            append_row(text, *line);
        else
            g_string_append(text, *line);
        g_string_append(text, line[1] ? "\n" : "");
    }
    return text;
}

static gpointer find_table_extension(gpointer unused G_GNUC_UNUSED)
{
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
}

cmark_node *markdown_parse(const char *markdown)
{
    static GOnce tables = G_ONCE_INIT;
    g_autoptr(GString) text = with_bars_escaped(markdown);
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    cmark_parser_attach_syntax_extension(parser, g_once(&tables, find_table_extension, NULL));
    cmark_parser_feed(parser, text->str, text->len);
    cmark_node *document = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    return document;
}
