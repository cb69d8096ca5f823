// Markdown as cmark-gfm's tree, for the terminal and for HTML alike.
#pragma once

#include <cmark-gfm-core-extensions.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)

// CommonMark with GitHub's tables, in which a bar within `code` needs no backslash.
cmark_node *markdown_parse(const char *markdown);
