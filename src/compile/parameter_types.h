// The types of a kernel's parameters, from its debug information, which sees through typedefs.
#pragma once

#include <llvm-c/Core.h>

#ifdef __cplusplus
extern "C" {
#endif

// `name` is OpenCL's name for a scalar or a vector, or a struct's own. `members` is empty, or a
// struct's members as a JSON object. A pointer is described by what it points to.
typedef void OnParameterType(void *context, const char *name, const char *members, unsigned size);

// Makes no call for a type that holds pointers, bit fields or unions.
void describe_parameter_type(LLVMValueRef function, unsigned index, OnParameterType *on_type,
                             void *context);

#ifdef __cplusplus
}
#endif
