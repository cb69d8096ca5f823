// Makes the operations whose precision is open err, when the request asks for that.
#pragma once

#include "inspector/program.h"

typedef struct {
    const char *name;
    guint32 number;     // among all such operations, from 1
    guint32 cut_number; // among those that may be cut to an integer; else 0
    guint32 ulps;
    bool divides;
} Inexact;

// Copies its first input, a result. A division has its divisor as the second.
Handler run_inexact;
// Adds its input, a whole number that a float was cut to, to the run's hash of those.
Handler run_note_cut;
