#include "report/markdown.h"

#include "report/listing.h"
#include "report/markdown_tree.h"
#include "report/table.h"

#include <string.h>

enum { DEEPEST = 24, CODE_INDENT = 4 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_iter, cmark_iter_free)

typedef struct {
    const Page *page;
    guint margin, depth;
} Frame;

static Style style_within(cmark_node *node, Style around)
{
    const cmark_node_type parent = cmark_node_get_type(cmark_node_parent(node));
    return parent == CMARK_NODE_STRONG ? STYLE_BOLD
           : parent == CMARK_NODE_EMPH ? STYLE_ITALIC
                                       : around;
}

static void add_address(Styled *text, cmark_node *link)
{
    const char *address = cmark_node_get_url(link);
    g_autofree char *note = g_strdup_printf(" (%s)", address);
    if (!g_str_has_suffix(text->text->str, address))
        styled_add(text, STYLE_FAINT, note);
}

static void add_inline(Styled *text, const Page *page, cmark_node *node, Style style)
{
    const cmark_node_type type = cmark_node_get_type(node);
    const char *literal = cmark_node_get_literal(node), *quote = page->colour ? "" : "`";
    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
        styled_add(text, style, type == CMARK_NODE_SOFTBREAK ? " " : "\n");
    } else if (type == CMARK_NODE_CODE) {
        g_autofree char *code = g_strconcat(quote, literal, quote, NULL);
        styled_add(text, STYLE_CODE, code);
    } else if (literal) { // what looks like HTML is more likely <stdio.h>, so it stays
        styled_add(text, style_within(node, style), literal);
    }
}

static Styled *inline_text(const Page *page, cmark_node *block, Style style)
{
    Styled *text = styled_new(style, NULL);
    g_autoptr(cmark_iter) walk = cmark_iter_new(block);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        if (event == CMARK_EVENT_ENTER)
            add_inline(text, page, node, style);
        else if (cmark_node_get_url(node))
            add_address(text, node);
    }
    return text;
}

static GPtrArray *prose_lines(Frame frame, cmark_node *block, Style style)
{
    g_autoptr(Styled) text = inline_text(frame.page, block, style);
    return styled_wrap(text, room_within(frame.page->width, frame.margin), KEEP_WORDS);
}

static GPtrArray *pipe_table_lines(Frame frame, cmark_node *block)
{
    g_auto(Table) table = table_of(cmark_gfm_extensions_get_table_columns(block), ALIGN_LEFT);
    for (cmark_node *row = cmark_node_first_child(block); row; row = cmark_node_next(row)) {
        const Style style = cmark_node_previous(row) ? STYLE_PLAIN : STYLE_BOLD;
        for (cmark_node *cell = cmark_node_first_child(row); cell; cell = cmark_node_next(cell))
            g_ptr_array_add(table.cells, inline_text(frame.page, cell, style));
    }
    GPtrArray *lines = table_lines(&table, room_within(frame.page->width, frame.margin + 2));
    lines_indent(lines, STYLE_PLAIN, "  ", "  ");
    return lines;
}

// A block with no language may be a drawing, which numbers and colours would only spoil.
static GPtrArray *code_lines(Frame frame, cmark_node *block)
{
    const char *language = cmark_node_get_fence_info(block), *code = cmark_node_get_literal(block);
    const bool is_code = *language && !g_str_equal(language, "text");
    if (is_code && strchr(code, '\n') != strrchr(code, '\n'))
        return listing_lines(frame.page, code, 1, room_within(frame.page->columns, frame.margin));
    g_autoptr(Styled) text = is_code ? highlight(frame.page, code) : styled_new(STYLE_PLAIN, code);
    GPtrArray *lines =
        styled_wrap(text, room_within(frame.page->columns, frame.margin + CODE_INDENT), CUT_WORDS);
    lines_indent(lines, STYLE_PLAIN, "    ", "    ");
    return lines;
}

static GPtrArray *block_lines(Frame frame, cmark_node *block);

static GPtrArray *children_lines(Frame frame, cmark_node *parent, const char *first,
                                 const char *rest)
{
    const bool is_tight =
        cmark_node_get_list_tight(parent) || cmark_node_get_list_tight(cmark_node_parent(parent));
    frame.margin += (guint)g_utf8_strlen(rest, -1);
    frame.depth++;
    GPtrArray *lines = lines_new();
    for (cmark_node *child = cmark_node_first_child(parent); child;
         child = cmark_node_next(child)) {
        if (lines->len > 0 && !is_tight)
            g_ptr_array_add(lines, styled_new(STYLE_PLAIN, NULL));
        g_ptr_array_extend_and_steal(lines, block_lines(frame, child));
    }
    lines_indent(lines, STYLE_PLAIN, first, rest);
    return lines;
}

static GPtrArray *labelled_lines(Frame frame, cmark_node *parent, const char *label)
{
    g_autofree char *indent = g_strnfill((gsize)g_utf8_strlen(label, -1), ' ');
    return children_lines(frame, parent, label, indent);
}

static GPtrArray *item_lines(Frame frame, cmark_node *item)
{
    cmark_node *list = cmark_node_parent(item);
    if (cmark_node_get_list_type(list) == CMARK_BULLET_LIST)
        return labelled_lines(frame, item, frame.page->unicode ? "• " : "- ");
    int number = cmark_node_get_list_start(list);
    for (cmark_node *other = item; (other = cmark_node_previous(other));)
        number++;
    g_autofree char *label = g_strdup_printf("%d. ", number);
    return labelled_lines(frame, item, label);
}

static GPtrArray *literal_lines(Frame frame, Style style, const char *literal)
{
    g_autoptr(Styled) text = styled_new(style, literal);
    return styled_wrap(text, room_within(frame.page->width, frame.margin), KEEP_WORDS);
}

static GPtrArray *block_lines(Frame frame, cmark_node *block)
{
    switch (frame.depth > DEEPEST ? CMARK_NODE_NONE : cmark_node_get_type(block)) {
    case CMARK_NODE_HEADING:
        return prose_lines(frame, block, STYLE_BOLD);
    case CMARK_NODE_CODE_BLOCK:
        return code_lines(frame, block);
    case CMARK_NODE_LIST:
        return children_lines(frame, block, "", "");
    case CMARK_NODE_ITEM:
        return item_lines(frame, block);
    case CMARK_NODE_BLOCK_QUOTE:
        return children_lines(frame, block, "> ", "> ");
    case CMARK_NODE_THEMATIC_BREAK:
        return literal_lines(frame, STYLE_FAINT, "--------");
    case CMARK_NODE_HTML_BLOCK:
        return literal_lines(frame, STYLE_PLAIN, cmark_node_get_literal(block));
    default:
        return g_str_equal(cmark_node_get_type_string(block), "table")
                   ? pipe_table_lines(frame, block)
                   : prose_lines(frame, block, STYLE_PLAIN);
    }
}

void page_add_markdown(Page *page, const char *label, const char *markdown)
{
    g_autoptr(cmark_node) document = markdown_parse(markdown);
    g_autoptr(GPtrArray) lines = labelled_lines((Frame){page}, document, label);
    page_add_block(page, "", lines);
}

char *markdown_title(const char *markdown)
{
    g_autoptr(cmark_node) document = markdown_parse(markdown);
    cmark_node *block = cmark_node_first_child(document);
    while (block && cmark_node_get_type(block) != CMARK_NODE_HEADING)
        block = cmark_node_next(block);
    g_autoptr(Styled) text =
        block ? inline_text(&(Page){.colour = true}, block, STYLE_PLAIN) : NULL;
    return text ? g_strdup(text->text->str) : NULL;
}
