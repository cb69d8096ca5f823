// A result's pictures: in the terminal's colours, and as PNG files.
#pragma once

#include "judge/result.h"
#include "report/page.h"

// Writes them to the user's cache folder, in place of the exercise's earlier ones, and gives them
// their paths. A file that cannot be written becomes a note.
void result_save_pictures(Result *result);

// Whether the page shows the pictures themselves, and not only their files.
bool page_draws_pictures(const Page *page, const Result *result);
void page_add_pictures(Page *page, const Result *result);
