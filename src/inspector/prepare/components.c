// Clang compiles `p[i].x = 1` as a load of the whole vector, a change, and a store of the whole.
// Taken at its word, that would race with `p[i].y = 2` and read what was never written. So such
// accesses are tagged with the components that the source names.
#include "inspector/prepare/prepare.h"

static LLVMValueRef only_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

static guint64 named_component(LLVMValueRef index)
{
    return LLVMIsAConstantInt(index) && LLVMConstIntGetZExtValue(index) < 16
               ? 1U << LLVMConstIntGetZExtValue(index)
               : CHOSEN_COMPONENT;
}

// The components that a shuffle reads of its first operand, or those of its result that it
// replaces.
static guint64 shuffled_components(LLVMValueRef shuffle, bool replaced)
{
    const int width = (int)LLVMGetVectorSize(LLVMTypeOf(LLVMGetOperand(shuffle, 0)));
    guint64 components = 0;
    for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++) {
        const int from = LLVMGetMaskValue(shuffle, i);
        if (replaced && from != (int)i)
            components |= 1U << i;
        if (!replaced && from >= 0 && from < width)
            components |= 1U << from;
    }
    return components;
}

static void tag_load(LLVMValueRef load)
{
    LLVMValueRef user = only_user(load);
    if (!user || LLVMGetOperand(user, 0) != load)
        return;
    const bool shuffles = LLVMIsAShuffleVectorInst(user);
    const bool merges =
        shuffles ? !LLVMIsUndef(LLVMGetOperand(user, 1)) : LLVMIsAInsertElementInst(user) != NULL;
    LLVMValueRef store = merges ? LLVMIsAStoreInst(only_user(user)) : NULL;
    // Only an assignment to components uses one computed address twice.
    if (store && accessed_pointer(store) == accessed_pointer(load) &&
        LLVMTypeOf(user) == LLVMTypeOf(load)) {
        tag_set(store, COMPONENTS_TAG,
                shuffles ? shuffled_components(user, true)
                         : named_component(LLVMGetOperand(user, 2)));
        tag_set(load, COMPONENTS_TAG, 0);
    } else if (shuffles) {
        tag_set(load, COMPONENTS_TAG, shuffled_components(user, false));
    } else if (LLVMIsAExtractElementInst(user)) {
        tag_set(load, COMPONENTS_TAG, named_component(LLVMGetOperand(user, 1)));
    }
}

void components_tag(const GPtrArray *instructions)
{
    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef at = instructions->pdata[i];
        if (LLVMIsALoadInst(at) && LLVMGetTypeKind(LLVMTypeOf(at)) == LLVMVectorTypeKind)
            tag_load(at);
    }
}
