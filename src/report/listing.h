// OpenCL C, highlighted and numbered.
#pragma once

#include "report/page.h"

// Plain where the page has no colour.
Styled *highlight(const Page *page, const char *source);
// Lines that fit `columns`, numbered from `first`.
GPtrArray *listing_lines(const Page *page, const char *source, guint first, guint columns);
void page_add_listing(Page *page, const char *source, guint first);
