// What LLVM knows about a function and does not tell through its C interface.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// A block that can be reached. A loop is known by its header.
typedef struct {
    LLVMBasicBlockRef block;
    LLVMBasicBlockRef loop;       // the innermost that holds the block, or NULL
    LLVMBasicBlockRef outer_loop; // the one round that, or NULL
} BlockPlace;

// In reverse post-order: a block comes before those that it leads to, except by a loop's way back.
void analyse_blocks(LLVMValueRef function, void (*on_block)(void *context, const BlockPlace *place),
                    void *context);

typedef struct {
    const char *name;
    LLVMValueRef storage;
    LLVMValueRef before; // the instruction that follows the declaration
    bool is_parameter;
    LLVMMetadataRef variable, place; // see source_types.h
} Declaration;

// The variables that the source declares in this function.
void analyse_declarations(LLVMValueRef function,
                          void (*on_declaration)(void *context, const Declaration *declaration),
                          void *context);

// The value for which a `switch` goes to this successor, which is not its first.
uint64_t analyse_case_value(LLVMValueRef choice, unsigned successor);

// The name of a function or a global variable as the source has it, or "".
const char *analyse_source_name(LLVMValueRef value);

// The same without debug information, from the symbol alone. The caller frees it.
char *demangled_name(LLVMValueRef function);

typedef struct {
    const char *name;
    const char *type; // of the value, or of what it points to, with no typedef or qualifier
    bool is_pointer;
} SourceParameter;

void analyse_parameters(LLVMValueRef function,
                        void (*on_parameter)(void *context, unsigned index,
                                             const SourceParameter *parameter),
                        void *context);

void strip_debug_info(LLVMValueRef function);
LLVMValueRef clone_function(LLVMValueRef function);

#ifdef __cplusplus
}
#endif
