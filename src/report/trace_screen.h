// One step of a trace on a whole screen: the finding, the source, and what the step did.
#pragma once

#include "judge/tracer.h"
#include "report/page.h"

typedef struct {
    TracePlace place;
    const GArray *steps; // they include the place's, with its variables
    const char *note;    // about the last key, or NULL
} TraceScreen;

// Adds exactly `rows` lines, or a few more on a very small terminal.
void page_add_trace_screen(Page *page, const Tracer *tracer, const TraceScreen *screen, guint rows);
