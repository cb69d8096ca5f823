// Readies unoptimised IR for inspection. Helpers are inlined and plain variables move to registers.
// Little else changes, but what the later steps need to know is noted as markers and tags.
#pragma once

#include "compile/ir.h"
#include "compile/language.h"

// A marker: its argument, a variable in memory, loses its value here.
#define FORGET_MARKER "gq_forget"
// A marker: gives its argument, a word of bit fields, of which one is about to be assigned.
#define BIT_FIELDS_MARKER "gq_bit_fields"
// Ends the name of the variable that holds a function's result.
#define RESULT_SUFFIX ".result"

// On a load or store of a vector: a bit for each component that the source touches.
#define COMPONENTS_TAG "gpuquiz.components"
#define CHOSEN_COMPONENT G_MAXUINT32 // the one that the stored `insertelement` names
// On a load that may race with atomics.
#define GUESS_TAG "gpuquiz.guess"
// On an operation whose precision is open: its number among them, from 1.
#define INEXACT_TAG "gpuquiz.inexact"
// On one of those whose result may be cut to an integer: its number among these.
#define CUT_TAG "gpuquiz.cut"

// `traced` is NULL, or in a build for tracing the list for markers.h.
void prepare_module(const Language *language, LLVMModuleRef module, GPtrArray *traced,
                    ProgramFacts *facts);

// variables.c: before helpers are inlined, and after.
void variables_mark(LLVMValueRef function, LLVMBuilderRef builder);
void variables_promote(const Language *language, LLVMModuleRef module, GPtrArray *traced,
                       LLVMBuilderRef builder);
// structs.c: readies small structs for moving to registers.
void structs_make_plain(LLVMModuleRef module, bool is_traced, LLVMBuilderRef builder);
// flags.c: after variables have moved.
void flags_make_atomic(LLVMValueRef function);
// components.c: before variables move to registers.
void components_tag(const GPtrArray *instructions);
// guesses.c: returns whether the load is a guess.
bool guess_tag(LLVMValueRef load);
// inexact.c
void inexact_tag(const GPtrArray *instructions, ProgramFacts *facts);

// Whether all work-items of a group wait at this instruction.
bool is_collective(LLVMValueRef instruction);
