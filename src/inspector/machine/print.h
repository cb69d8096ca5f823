// printf, with OpenCL's conversions for vectors. The text goes to standard output.
#pragma once

#include "inspector/program.h"

// The detail is one of these for each value after the format. A vector takes several inputs.
typedef struct {
    ScalarType type;
    guint32 count; // 0 ends the list
} PrintedValue;

// Its first input is the format.
Handler run_print;
