// What a quiz is about, drawn from its real run: a ballot, a shuffle, or a table of a loop's
// values.
#pragma once

#include "judge/question.h"
#include "report/page.h"

// Adds nothing unless the solved question has a picture, and its kernel ran to its end.
void page_add_picture(Page *page, const Question *question);

// How a buffer is shown in a quiz that shows its answer as `show`.
Show show_for(Show show, const BufferSpec *buffer);
