// CUDA's row of the table of languages, and the PTX for a card.
//
// Clang compiles the device's side of a source, against headers of our own (see include/core.cuh).
// The inspector and a card both get that IR, so translating a source changes almost nothing.
#pragma once

#include "compile/diagnostics.h"
#include "compile/language.h"

// These open the headers, and the toolkit's libdevice if there is one, before the sandbox closes.
void cuda_open_headers(void);
void cuda_open_libdevice(void);

char *cuda_translate(const char *source, guint32 version, GArray *findings);
LLVMModuleRef cuda_compile(const char *text, const Request *request, GArray *findings);

// kernels.c
void cuda_describe_kernel(LLVMValueRef kernel, Signature *signature);
// Marks the kernels as such, and removes all that they do not use.
void cuda_keep_kernels(LLVMModuleRef module);

// calls.c: afterwards every call can be inlined.
void cuda_resolve_pointers(LLVMModuleRef module, LLVMBuilderRef builder);
void cuda_unroll_recursion(LLVMModuleRef module, LLVMBuilderRef builder);

// parse.c: the IR that both start from. NULL, with findings, when the source is refused.
LLVMModuleRef cuda_parse(const char *text, GArray *findings);
// Whether the function is from a header, and not from the source.
bool cuda_is_library(LLVMValueRef function);

// ptx.c: for a card of this compute capability, such as 86. NULL with findings.
char *cuda_ptx(const char *text, guint32 capability, GArray *findings);

// advice.c: a ClangJob's `on_diagnostic`, with a Diagnostics as its context.
void cuda_add_diagnostic(void *context, bool is_note, unsigned line, const char *message);
extern const Advice cuda_advice[];
#define INLINE_PTX_ADVICE                                                                          \
    "Write it in CUDA C++, with intrinsics such as __shfl_sync and __popc. "                       \
    "In a block of one dimension, a thread's lane is threadIdx.x % 32."
