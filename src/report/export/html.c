#include "report/export/html.h"

#include "base/text.h"
#include "report/markdown_tree.h"

void append_escaped(GString *html, const char *text)
{
    g_autofree char *escaped = text_as_markup(text);
    g_string_append(html, escaped);
}

void append_verbatim(GString *html, const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_string_append(html, "<pre><code>");
    append_escaped(html, trimmed);
    g_string_append(html, "</code></pre>\n");
}

static void turn_html_into_text(cmark_node *node)
{
    for (cmark_node *child = cmark_node_first_child(node), *next; child; child = next) {
        next = cmark_node_next(child);
        const cmark_node_type type = cmark_node_get_type(child);
        if (type != CMARK_NODE_HTML_INLINE && type != CMARK_NODE_HTML_BLOCK) {
            turn_html_into_text(child);
            continue;
        }
        cmark_node *text =
            cmark_node_new(type == CMARK_NODE_HTML_BLOCK ? CMARK_NODE_CODE_BLOCK : CMARK_NODE_TEXT);
        cmark_node_set_literal(text, cmark_node_get_literal(child));
        cmark_node_replace(child, text);
        cmark_node_free(child);
    }
}

void append_markdown(GString *html, const char *markdown)
{
    g_autoptr(cmark_node) document = markdown_parse(markdown);
    turn_html_into_text(document);
    g_autofree char *rendered = cmark_render_html(document, CMARK_OPT_DEFAULT, NULL);
    g_autofree char *printable = text_for_xml(rendered);
    g_autoptr(GString) ruled = g_string_new(printable);
    // A question brings no style sheet to Moodle or Canvas, whose own leave tables without lines.
    g_string_replace(ruled, "<table>", "<table border=\"1\" cellpadding=\"4\">", 0);
    g_string_append(html, ruled->str);
}
