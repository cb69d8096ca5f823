// The languages that kernels are written in, one row of a table for each.
//
// A source is first *translated* into the one text that every tool then compiles, so that a
// submission cannot show the inspector and a device different programs. That text is compiled
// without optimisation, since an optimiser would delete the faults that are looked for.
#pragma once

#include "run/signature.h"

#include <llvm-c/Core.h>

typedef struct {
    const char *name;
    // NULL, with findings, when the source is refused. `version` is a request's `language`.
    char *(*translate)(const char *source, guint32 version, GArray *findings);
    LLVMModuleRef (*compile)(const char *text, const Request *request, GArray *findings);
    // Fills in all but the local memory. The caller frees `signature->parameters`.
    void (*describe)(LLVMValueRef kernel, Signature *signature);

    // Where the languages' rules differ.
    bool lanes_progress;    // a lane that spins lets the other lanes of its warp run
    bool atomics_acquire;   // an atomic sees what was released to it, with no fence after it
    bool saturates;         // a float that does not fit an integer gives the nearest that does
    bool waits_on_volatile; // a loop may wait for another thread by reading a volatile flag
    bool uses_structs;      // for its vectors and much else, so they are worth keeping in registers
    bool has_blocks;        // it names a thread by its block, and the launch sizes shared memory
} Language;

const Language *language_of(guint32 version);

// Checked IR, or NULL with findings.
LLVMModuleRef language_compile(const char *text, const Request *request, GArray *findings);

bool is_kernel(LLVMValueRef function);
// The name that launches call it by, with no namespace or template arguments. The caller frees it.
char *kernel_name(LLVMValueRef kernel);
