// Refuses what the compiler let through, but a GPU cannot run.
#pragma once

#include "compile/language.h"

void validate_module(const Language *language, LLVMModuleRef module, GArray *findings);

// The finding for a call of a function that has no body and is no built-in.
void refuse_undefined_call(LLVMValueRef call, GArray *findings);
