// Judges the output of one run of a code exercise against the answer key.
#pragma once

#include "judge/gather.h"
#include "judge/key.h"

typedef struct {
    AnswerKey *key;
    guint index; // of the case
    const KeyCase *part;
    Program *support; // NULL unless the exercise has support kernels
    // Set to a run that erred into a wrong output, when the reference's does so too.
    const Run *forgiven;
} Expected;

// The `compare` of a CaseRuns whose context is an Expected.
Ending compare_with_key(CaseRuns *runs, RunKind kind);
