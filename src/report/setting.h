// How a case is run: its launches with their arguments, and what its buffers hold.
#pragma once

#include "bank/case.h"
#include "report/page.h"

// A launch as a call, with its work-items and work-groups.
Styled *launch_text(const Case *test, guint index, const SourceLanguage *language);
void page_add_launches(Page *page, const Case *test, const SourceLanguage *language);
// Each buffer's size and start. `starts` are GBytes.
void page_add_inputs(Page *page, const Case *test, const GPtrArray *starts,
                     const Exercise *exercise);
// The values that a buffer is known to start with, or NULL. The caller frees it.
char *input_values(const Case *test, const GPtrArray *starts, guint index, Show show);
