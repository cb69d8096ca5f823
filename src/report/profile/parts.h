// What the files of this folder share. Their prose is in OpenCL's terms until it is said.
#pragma once

#include "report/profile/profile.h"

// A count on one line. It is one of sectors, of conflicts, or of divergent branches.
typedef struct {
    const LineProfile *line; // NULL when the kernel has no request and no divergent branch
    CountKind kind;
} Cost;

// worst.c: what is most worth a student's attention.
Cost worst_cost(const Profile *profile);
// worst.c: its sectors or passes beyond the fewest, or its divergent branches.
guint64 cost_waste(Cost cost);
// worst.c: says what it is, draws it, and says what would help.
void page_add_worst(Page *page, const Profile *profile, Cost worst, const Source *source);

// lines.c: `marked` is a line's number, or 0.
void page_add_line_figures(Page *page, const GArray *lines, const Source *source, guint32 marked);

// drawing.c: each takes about `rows` rows at most.
void page_add_sectors(Page *page, const SampleRequest *request, guint rows);
void page_add_banks(Page *page, const SampleRequest *request, guint rows);
void page_add_split(Page *page, const guint32 parted[2]);

// advice.c: what would lower this cost, given the pattern of its lanes. The caller frees it.
char *cost_advice(Cost cost);

// profile.c: a wrapped paragraph in the terms of the source's language.
void page_say_for(Page *page, const Source *source, Style style, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// profile.c: operations for each byte of the sectors that were moved, or a negative number.
double arithmetic_intensity(const RunFacts *facts, guint64 operations);
