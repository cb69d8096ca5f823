// In a build for tracing, markers say where each variable is declared, read and assigned, which
// would be lost when it moves to a register. A marker holds its value as metadata. That is no use
// of the value, so nothing else in the program is analysed or scheduled differently.
#pragma once

#include "compile/ir.h"
#include "compile/source_types.h"

// Each inlined call of a helper has its own.
typedef struct {
    guint32 index;
    char *name;
    const SourceType *type;
    LLVMMetadataRef place; // of its declaration
    LLVMValueRef storage;  // NULL once it has moved to a register
    bool is_parameter;
} TracedVariable;

typedef enum { MARKER_NONE, MARKER_DECLARES, MARKER_READS, MARKER_ASSIGNS } MarkerKind;

typedef struct {
    MarkerKind kind;
    guint32 variable;
    LLVMValueRef value; // for a declaration, the storage; NULL when it has been deleted
} Marker;

// After helpers are inlined. Adds to `traced`, a list of TracedVariable.
void markers_add_declarations(GPtrArray *traced, LLVMModuleRef module, LLVMBuilderRef builder);
// Just before the variable in `storage` moves to a register.
void markers_add_accesses(const GPtrArray *traced, LLVMValueRef storage, LLVMBuilderRef builder);
Marker marker_of(LLVMValueRef instruction);
// NULL when the memory holds no variable of the source.
TracedVariable *traced_variable_in(const GPtrArray *traced, LLVMValueRef storage);
