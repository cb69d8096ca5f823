// Random kernels whose lanes part and meet in every way, in the part of C that both languages
// share. None has undefined behaviour or an inexact operation, so every tool must give the same
// bits.
#pragma once

#include <glib.h>

enum { RANDOM_ITEMS = 70, RANDOM_VARIABLES = 8 };

// Statements for one work-group of RANDOM_ITEMS, which write RANDOM_VARIABLES longs of `out` for
// each work-item `i`. The caller defines the types i8 to u64, `shared`, WAIT(), POPCOUNT(), BITS()
// of a double, and below_128(), which brings a double into the range from 0 to 128.
char *random_kernel_body(guint32 seed);
