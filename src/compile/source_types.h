// Types and scopes as the source has them, from the debug information. IR alone does not know
// whether an integer is signed, or what a member is called.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SOURCE_OPAQUE, // such as an image or an event
    SOURCE_SIGNED,
    SOURCE_UNSIGNED,
    SOURCE_BOOL,
    SOURCE_FLOAT,
    SOURCE_POINTER,
    SOURCE_ARRAY,
    SOURCE_VECTOR,
    SOURCE_STRUCT
} SourceKind;

typedef struct SourceType SourceType;

typedef struct {
    const char *name;
    uint64_t offset;
    const SourceType *type;
} SourceMember;

// Never freed, like the program that it describes.
struct SourceType {
    SourceKind kind;
    const char *name;
    uint64_t size;
    uint64_t count;            // of the elements or members
    const SourceType *element; // of an array or a vector
    const SourceMember *members;
};

const SourceType *source_type_of_variable(LLVMMetadataRef variable);
// What a global variable holds, or what a function's parameter points to. NULL when unknown.
const SourceType *source_type_in_memory(LLVMValueRef value);

// Whether the instruction can name the variable that was declared at `place`.
bool source_is_in_scope(LLVMMetadataRef place, LLVMValueRef instruction);
// The function whose text holds the instruction, which must have a line.
const char *source_function_name(LLVMValueRef instruction);

#ifdef __cplusplus
}
#endif
