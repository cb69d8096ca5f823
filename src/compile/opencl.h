// OpenCL C's row of the table of languages.
#pragma once

#include "compile/diagnostics.h"
#include "compile/language.h"

char *opencl_translate(const char *source, guint32 version, GArray *findings);
LLVMModuleRef opencl_compile(const char *text, const Request *request, GArray *findings);
void opencl_describe_kernel(LLVMValueRef kernel, Signature *signature);

// opencl_macros.c: the #define lines of the standard macros. The caller frees them.
char *opencl_macros(guint32 version);
// The extensions and optional features that a source may use, with spaces between them.
extern const char opencl_extensions[], opencl_features[];

extern const Advice opencl_advice[];
