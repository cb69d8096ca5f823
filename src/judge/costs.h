// Reads counts: which line costs the most, and whether a kernel costs much more than the reference.
#pragma once

#include "judge/result.h"
#include "run/profile.h"

// The Traffic that a count of requests, sectors or conflicts is about, else TRAFFIC_KINDS.
Traffic count_traffic(CountKind kind);
// The line that is most to blame for one of the warps' counts. NULL when no line adds to it.
const LineProfile *costliest_line(const GArray *lines, CountKind kind);
// For any count: how a kernel lowers it.
const char *count_advice(CountKind kind);

// Whether this count is known for both, and enough above the reference's to matter.
bool count_is_costlier(const guint64 counts[COUNT_KINDS], const guint64 reference[COUNT_KINDS],
                       CountKind kind);
// Adds one note to a pass that is much costlier than the reference on its largest visible case.
void note_costliness(Result *result, const SourceLanguage *language);
