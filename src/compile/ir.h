// Small questions about LLVM's IR, and small changes to it.
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

// A marker that returns its argument, which is a `restrict` parameter.
#define RESTRICT_MARKER "gq_restrict"
// Markers that end a run: a pointer that is called is no function's, or a recursion has no further
// level.
#define NO_FUNCTION_MARKER "gq.no_function"
#define TOO_DEEP_MARKER "gq.too_deep"

// The caller frees both lists.
GPtrArray *instructions_of(LLVMValueRef function);
GPtrArray *instructions_in(LLVMModuleRef module);
void run_passes(LLVMModuleRef module, const char *passes);
// Calls a function that has no body, declaring it first. The builder says where.
LLVMValueRef add_marker(LLVMBuilderRef builder, const char *name, LLVMValueRef argument);
// Notes a number on an instruction, for a later step to read. One that has none gives `fallback`.
void tag_set(LLVMValueRef instruction, const char *name, guint64 number);
guint64 tag_get(LLVMValueRef instruction, const char *name, guint64 fallback);

const char *value_name(LLVMValueRef value);
// The symbol that an instruction calls, or "".
const char *callee_name(LLVMValueRef instruction);
// The unmangled name of the bodiless function that an instruction calls, or "". Interned.
const char *builtin_name(LLVMValueRef instruction);
// Whether the mangled name says that the first parameter is signed, or points to what is.
bool builtin_is_signed(LLVMValueRef call);
// A variable's or a parameter's name in the source. The caller frees it.
char *variable_name(LLVMValueRef variable);
unsigned attribute_kind(const char *name);
// What a call says of the alignment of one of its pointers; 1 if it says nothing.
unsigned argument_alignment(LLVMValueRef call, unsigned index);
LLVMAttributeRef parameter_attribute(LLVMValueRef function, unsigned index, const char *name);
// A parameter's type. For a struct that is passed through a pointer, it is the struct's.
LLVMTypeRef value_parameter_type(LLVMValueRef function, unsigned index);
guint64 type_bytes(LLVMModuleRef module, LLVMTypeRef type);

// Of an instruction or a constant expression; 0 for any other value.
LLVMOpcode opcode_of(LLVMValueRef value);
// Whether the value is its first operand, moved or in another address space.
bool derives_pointer(LLVMValueRef value);
// The variable or parameter that a pointer is derived from, if no branch has a say in that.
LLVMValueRef pointer_root(LLVMValueRef pointer);
// The pointer of a load or a store.
LLVMValueRef accessed_pointer(LLVMValueRef instruction);
// The string literal that a pointer leads to, or NULL.
const char *constant_text(LLVMValueRef pointer);
// Whether two values are computed in the same way.
bool same_expression(LLVMValueRef a, LLVMValueRef b);
// The type of a vector's components, or the type itself.
LLVMTypeRef component_type(LLVMTypeRef type);
bool is_floating(LLVMTypeRef type);

// 0 when the instruction is NULL or has none.
guint32 line_of(LLVMValueRef instruction);
// For an instruction of an inlined helper, the line of the kernel's call.
guint32 line_in_kernel(LLVMValueRef instruction);
bool is_in_helper(LLVMValueRef instruction);
bool is_in_loop(LLVMValueRef instruction);

// Of a struct, an array or a vector.
LLVMTypeRef member_type(LLVMTypeRef type, unsigned index);
