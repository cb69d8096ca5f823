// Where a student stands: the list of exercises, and bars of progress.
#pragma once

#include "report/page.h"
#include "study/course.h"

// The widest id among these CourseEntry pointers, so that their lines align.
guint entries_id_width(const GPtrArray *entries);
// One line that fits `columns`.
Styled *entry_line(const Page *page, const CourseEntry *entry, guint id_width, guint columns);
void page_add_entries(Page *page, const GPtrArray *entries, bool with_standing);
cJSON *entries_json(const GPtrArray *entries);

// A bar `length` columns long, and "done/count".
Styled *tally_bar(const Page *page, const CourseTotals *totals, guint length);
void page_add_progress(Page *page, const Course *course);
cJSON *progress_json(const Course *course);

// The topics that are skipped, and how to get them back. False when there is none.
bool page_add_skipped(Page *page, const Progress *progress);
// What the student's track and skipped topics leave out.
void page_add_left_out(Page *page, const Course *course);
// The bank's tracks, numbered from 1, and last the whole course.
void page_add_tracks(Page *page, const Bank *bank);
cJSON *tracks_json(const Course *course);
