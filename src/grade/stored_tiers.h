// A result's tiers and its profile, as a record keeps them.
#pragma once

#include "grade/codec.h"
#include "judge/result.h"

// Writes nothing for a result that has no tiers.
void code_tiers(Codec codec, Result *result);
// One Measure, and one LineCounts. The JSON of a report has them in the same shape.
void measure_fields(Codec codec, gpointer measure);
void line_counts_fields(Codec codec, gpointer line);
