// The inspector: an Oclgrind plugin that watches every instruction of a run. It is a library of its
// own, so that only the worker which loads Oclgrind loads that version of LLVM.
#pragma once

#include "run/protocol.h"

typedef struct {
    // Rewrites compiled bitcode for inspection. NULL, with findings, when the program is not valid.
    GBytes *(*prepare)(const void *bitcode, size_t size, ProgramFacts *facts, GArray *findings);
    // Starts a run, which adds to `facts` and `findings` from here on.
    void (*begin)(const Request *request, RunFacts *facts, GArray *findings);
    // Names the buffer that was created last.
    void (*adopt)(const PlanBuffer *buffer);
    // True once a finding has ended the run early.
    bool (*has_stopped)(void);
    // Checks the final contents, and appends each buffer's marks as GBytes.
    void (*end)(GPtrArray *marks);
} Inspector;
