// Markdown laid out for a page.
#pragma once

#include "report/page.h"

// `label`, such as "1. ", starts the first line, and the others are indented as far.
void page_add_markdown(Page *page, const char *label, const char *markdown);
// The text of its first heading, or NULL. The caller frees it.
char *markdown_title(const char *markdown);
