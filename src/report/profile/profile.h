// A profile as a page or as JSON. docs/profiling.md shows both.
#pragma once

#include "judge/occupancy.h"
#include "judge/profile.h"
#include "report/page.h"

// The source with each line's figures, the totals, and last of all what would help most.
void page_add_profile(Page *page, const Profile *profile, const Source *source, const Card *card);
// json.c
cJSON *profile_json(const Profile *profile, const Source *source, const Card *card);
// worst.c: draws the request or the branch that says most about one count, if it is a warps' count.
void page_add_count_picture(Page *page, const GArray *lines, CountKind kind, const Source *source);
