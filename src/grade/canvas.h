// Reads the names of a download from Canvas.
#pragma once

#include "grade/download.h"

#define CANVAS_ANONYMOUS "anon_"

// Fills in the Owner of each member whose name could be Canvas's.
void canvas_read(const GPtrArray *members, const Roster *roster, GPtrArray *owners);
// Whether Canvas really wrote those names.
Certainty canvas_certainty(const GPtrArray *members, const GPtrArray *owners, const Roster *roster);
