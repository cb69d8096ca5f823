// Counts arithmetic, for a profile's arithmetic intensity.
#pragma once

#include "inspector/program.h"

// The set of instructions that depend on what the function loads from memory.
GHashTable *loaded_values(LLVMValueRef function);
// Adds this many executions of one instruction to the facts.
void operations_add(RunFacts *facts, GHashTable *loaded, LLVMValueRef site, guint64 times);
