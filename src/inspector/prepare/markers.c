#include "inspector/prepare/markers.h"

#include "compile/analyses.h"
#include "compile/language.h"
#include "inspector/prepare/prepare.h"
#include "run/names.h"

#include <llvm-c/DebugInfo.h>

#define TRACE_MARKER "gq_trace"
#define KIND_TAG "gpuquiz.marker"
#define VARIABLE_TAG "gpuquiz.variable"

typedef struct {
    GPtrArray *traced;
    LLVMBuilderRef builder;
} Marking;

static void add(LLVMBuilderRef builder, Marker marker, LLVMValueRef before, LLVMMetadataRef place)
{
    LLVMPositionBuilderBefore(builder, before);
    LLVMSetCurrentDebugLocation2(builder, place);
    LLVMValueRef call = add_marker(builder, TRACE_MARKER,
                                   LLVMMetadataAsValue(LLVMGetTypeContext(LLVMTypeOf(before)),
                                                       LLVMValueAsMetadata(marker.value)));
    tag_set(call, KIND_TAG, marker.kind);
    tag_set(call, VARIABLE_TAG, marker.variable);
}

static void add_declaration(void *context, const Declaration *declaration)
{
    const Marking *marking = context;
    if (g_str_has_prefix(declaration->name, "__")) // the compiler's own, as in a loop over a range
        return;
    TracedVariable *variable = g_new(TracedVariable, 1);
    *variable = (TracedVariable){marking->traced->len,
                                 names_restore(declaration->name),
                                 source_type_of_variable(declaration->variable),
                                 declaration->place,
                                 declaration->storage,
                                 declaration->is_parameter};
    g_ptr_array_add(marking->traced, variable);
    add(marking->builder, (Marker){MARKER_DECLARES, variable->index, variable->storage},
        declaration->before, NULL);
}

void markers_add_declarations(GPtrArray *traced, LLVMModuleRef module, LLVMBuilderRef builder)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (is_kernel(function))
            analyse_declarations(function, add_declaration, &(Marking){traced, builder});
}

TracedVariable *traced_variable_in(const GPtrArray *traced, LLVMValueRef storage)
{
    for (guint i = 0; i < traced->len; i++)
        if (((const TracedVariable *)traced->pdata[i])->storage == storage)
            return traced->pdata[i];
    return NULL;
}

void markers_add_accesses(const GPtrArray *traced, LLVMValueRef storage, LLVMBuilderRef builder)
{
    TracedVariable *variable = traced_variable_in(traced, storage);
    if (!variable)
        return;
    for (LLVMUseRef use = LLVMGetFirstUse(storage); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use), after = LLVMGetNextInstruction(user);
        LLVMMetadataRef place = LLVMInstructionGetDebugLoc(user);
        // An argument is stored without a line, and belongs to the call's.
        place = place ? place : LLVMDILocationGetInlinedAt(variable->place);
        if (LLVMIsAStoreInst(user))
            add(builder, (Marker){MARKER_ASSIGNS, variable->index, LLVMGetOperand(user, 0)}, after,
                place);
        // `v.x = 1` loads all of `v`, but the source does not read it.
        else if (LLVMIsALoadInst(user) && tag_get(user, COMPONENTS_TAG, 1) != 0)
            add(builder, (Marker){MARKER_READS, variable->index, user}, after, place);
    }
    // Several may share their storage, as a helper's result does with the variable that takes it.
    for (; variable; variable = traced_variable_in(traced, storage))
        variable->storage = NULL;
}

Marker marker_of(LLVMValueRef instruction)
{
    if (!g_str_equal(callee_name(instruction), TRACE_MARKER))
        return (Marker){MARKER_NONE};
    LLVMValueRef held = LLVMIsAValueAsMetadata(LLVMGetOperand(instruction, 0));
    LLVMValueRef value = held ? LLVMGetOperand(held, 0) : NULL;
    const bool is_deleted =
        value && LLVMIsUndef(value) && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
    return (Marker){(MarkerKind)tag_get(instruction, KIND_TAG, 0),
                    (guint32)tag_get(instruction, VARIABLE_TAG, 0), is_deleted ? NULL : value};
}
