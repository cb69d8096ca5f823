// In `*(float4 *)&tile[y][x] = v`, clang sees the array behind the cast, and assumes no more than
// the alignment of a float. nvcc makes one access of 16 bytes, which faults unless it is aligned.
// So such a copy gets the alignment of its vector back.
#include "compile/cuda/cuda.h"
#include "compile/ir.h"

#include <string.h>

static unsigned alignment_kind(void)
{
    return LLVMGetEnumAttributeKindForName("align", strlen("align"));
}

static guint64 alignment_of(LLVMValueRef copy, unsigned operand)
{
    LLVMAttributeRef alignment = LLVMGetCallSiteEnumAttribute(copy, operand + 1, alignment_kind());
    return alignment ? LLVMGetEnumAttributeValue(alignment) : 1;
}

// Whether the pointer leads into a declared array whose elements are smaller than what is copied.
static bool is_cast_from_array(LLVMModuleRef module, LLVMValueRef pointer, guint64 size)
{
    LLVMValueRef root = pointer_root(pointer);
    LLVMTypeRef type = LLVMIsAGlobalVariable(root) ? LLVMGlobalGetValueType(root)
                       : LLVMIsAAllocaInst(root)   ? LLVMGetAllocatedType(root)
                                                   : NULL;
    if (!type || LLVMGetTypeKind(type) != LLVMArrayTypeKind)
        return false;
    while (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        type = LLVMGetElementType(type);
    return type_bytes(module, type) < size;
}

void cuda_align_copy(LLVMValueRef copy)
{
    LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetCalledValue(copy));
    LLVMValueRef length = LLVMIsAConstantInt(LLVMGetOperand(copy, 2));
    const guint64 size = length ? LLVMConstIntGetZExtValue(length) : 0;
    for (unsigned side = 0; side < 2 && (size == 4 || size == 8 || size == 16); side++) {
        LLVMValueRef pointer = LLVMGetOperand(copy, side);
        // A thread's own array is kept in registers, and an initialiser is copied with no cast.
        if (!LLVMIsAGlobalVariable(pointer_root(pointer)) ||
            g_str_has_prefix(value_name(pointer_root(pointer)), "__const.") ||
            !is_cast_from_array(module, pointer, size))
            continue;
        // The other side tells whether the type is a vector, unless it is a cast too.
        if (alignment_of(copy, !side) >= size ||
            is_cast_from_array(module, LLVMGetOperand(copy, !side), size))
            LLVMAddCallSiteAttribute(
                copy, side + 1,
                LLVMCreateEnumAttribute(LLVMGetModuleContext(module), alignment_kind(), size));
    }
}
