// The buffers of a run: rows as rows, and beside what is expected where that is known.
#pragma once

#include "judge/result.h"
#include "report/page.h"

// Each buffer gets about `most_lines`. `rest` says where to find what that leaves out, and
// `expected` labels the expected values.
typedef struct {
    guint most_lines;
    const char *rest, *expected;
} BufferLayout;

void page_add_buffers(Page *page, const CaseResult *test, BufferLayout layout);
