// A wrong two-dimensional output, as a map of its cells with the work-groups' borders.
#pragma once

#include "judge/result.h"
#include "report/page.h"

void page_add_map(Page *page, const OutputMap *map, const char *case_name,
                  const SourceLanguage *language);
