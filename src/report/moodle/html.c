#include "report/moodle/html.h"

#include "base/text.h"

#include <cmark.h>
#include <string.h>

void append_cdata(GString *xml, const char *text)
{
    g_autofree char *spelt = text_for_xml(text);
    g_autoptr(GString) fit = g_string_new(spelt);
    const bool is_plain = !strpbrk(fit->str, "<>&");
    g_string_replace(fit, "]]>", "]]]]><![CDATA[>", 0);
    g_string_append_printf(xml, is_plain ? "%s" : "<![CDATA[%s]]>", fit->str);
}

void append_escaped(GString *html, const char *text)
{
    g_autofree char *escaped = text_as_markup(text);
    g_string_append(html, escaped);
}

void append_verbatim(GString *html, const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_string_append(html, "<pre><span class=\"nolink\">");
    append_escaped(html, trimmed);
    g_string_append(html, "</span></pre>\n");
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
    cmark_node *document = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
    turn_html_into_text(document);
    g_autofree char *rendered = cmark_render_html(document, CMARK_OPT_DEFAULT);
    cmark_node_free(document);
    g_autoptr(GString) shielded = g_string_new(rendered);
    g_string_replace(shielded, "<code", "<span class=\"nolink\"><code", 0);
    g_string_replace(shielded, "</code>", "</code></span>", 0);
    g_string_append(html, shielded->str);
}
