// The answers of a Tracer in words. The text report and the stepping screen are both made of these.
#pragma once

#include "judge/tracer.h"
#include "report/page.h"

// A sentence in the terms of the traced language. The caller frees each text that these return.
char *trace_words(const Tracer *tracer, const char *format, ...) G_GNUC_PRINTF(2, 3);
// "Work-item 5: work-group 1, local id 1".
char *trace_place_text(const Tracer *tracer, const TracePlace *place);
// Why the trace starts where it does, in which schedule. Empty when the finding says it all.
char *trace_start_text(const Tracer *tracer);
// What became of the work-item after its last step.
char *trace_end_text(const Tracer *tracer, const TracePlace *place);

// "sum = 8" after `start`, with the value marked if it is undefined.
Styled *value_text(Style style, const char *start, const TraceRecord *record);
// Adds one of a list, on a new line if that keeps it within `room` columns. It frees the item.
void styled_add_item(Styled *list, const char *separator, Styled *item, guint room);
// What a step assigned and decided.
Styled *step_effects(const TraceRecord *step, guint room);
// What it read. With `numbers`, the first nine bear the keys that follow them.
Styled *step_reads(const TraceRecord *step, bool numbers, guint room);
// Where a value that a work-item read came from. `writer` gets that step, which is 0 if none did.
char *trace_origin_text(Tracer *tracer, const TracePlace *reader, const TraceRecord *read,
                        TracePlace *writer);

void page_add_variables(Page *page, const TraceRecord *step);
// Each takes the answer to the question of its name.
void page_add_writers(Page *page, const Tracer *tracer, const GArray *records);
void page_add_branch(Page *page, const Tracer *tracer, const TracePlace *place, guint32 line,
                     const GArray *records);
#define BARRIER_LEGEND "? is undefined, and * has changed since the barrier before."
// Cells that differ from the barrier before are marked, if the records have that one.
void page_add_barrier(Page *page, const Tracer *tracer, const TracePlace *place,
                      const GArray *records, guint64 number);
