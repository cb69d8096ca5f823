// CUDA's vectors, its lambdas and most of C++'s helpers are small structs, which clang keeps in
// memory and copies byte by byte. Here each use of such a variable becomes a load or a store of the
// whole, so that it can move to registers like any other. LLVM's own pass for this merges members
// into wide integers, and one member without a value would then spoil the others.
#include "inspector/prepare/prepare.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <string.h>

enum { LARGEST_STRUCT = 128, DEEPEST_MEMBER = 8 };

// An instruction that reads or writes one member, or the whole.
typedef struct {
    LLVMValueRef at;
    unsigned operand; // its pointer
    LLVMTypeRef type;
    unsigned path[DEEPEST_MEMBER], depth;
} MemberUse;

typedef struct {
    LLVMModuleRef module;
    LLVMValueRef variable;
    GArray *uses;         // MemberUse
    GPtrArray *addresses; // each comes before those that are derived from it
} Survey;

// A union's type shows only one of its members.
static bool holds_union(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return holds_union(LLVMGetElementType(type));
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return false;
    bool holds = LLVMGetStructName(type) && g_str_has_prefix(LLVMGetStructName(type), "union.");
    for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
        holds |= holds_union(member_type(type, i));
    return holds;
}

// Finds the member at `offset` that has the use's type, or else this size.
static bool find_member(const Survey *survey, MemberUse *use, guint64 offset, guint64 size)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(survey->module);
    LLVMTypeRef type = LLVMGetAllocatedType(survey->variable);
    while (offset > 0 ||
           (use->type ? type != use->type : LLVMABISizeOfType(layout, type) != size)) {
        const bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
        if (offset >= LLVMABISizeOfType(layout, type) || use->depth == DEEPEST_MEMBER ||
            (!is_struct && LLVMGetTypeKind(type) != LLVMArrayTypeKind))
            return false;
        const guint64 stride = is_struct ? 0 : LLVMABISizeOfType(layout, LLVMGetElementType(type));
        const unsigned index =
            is_struct ? LLVMElementAtOffset(layout, type, offset) : (unsigned)(offset / stride);
        offset -= is_struct ? LLVMOffsetOfElement(layout, type, index) : index * stride;
        type = member_type(type, use->path[use->depth++] = index);
    }
    use->type = type;
    return true;
}

// False when an index is not a constant, or leaves its array.
static bool add_offset(const Survey *survey, LLVMValueRef address, guint64 *offset)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(survey->module);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++) {
        LLVMValueRef given = LLVMIsAConstantInt(LLVMGetOperand(address, i));
        const guint64 index = given ? LLVMConstIntGetZExtValue(given) : G_MAXUINT64;
        const bool is_member = i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind;
        if (index >= (i == 1 || is_member ? LARGEST_STRUCT : LLVMGetArrayLength2(type)))
            return false;
        LLVMTypeRef inner = i > 1 ? member_type(type, (unsigned)index) : type;
        *offset += is_member ? LLVMOffsetOfElement(layout, type, (unsigned)index)
                             : index * LLVMABISizeOfType(layout, inner);
        type = inner;
    }
    return true;
}

static bool add_use(Survey *survey, LLVMValueRef at, LLVMValueRef address, guint64 offset)
{
    MemberUse use = {at, LLVMGetOperand(at, 0) != address};
    const char *name = callee_name(at);
    guint64 size = 0;
    if (LLVMIsALoadInst(at) || (LLVMIsAStoreInst(at) && use.operand == 1)) {
        use.type = LLVMTypeOf(use.operand ? LLVMGetOperand(at, 0) : at);
    } else if ((g_str_has_prefix(name, "llvm.memset") && LLVMIsNull(LLVMGetOperand(at, 1))) ||
               (g_str_has_prefix(name, "llvm.memcpy") &&
                pointer_root(LLVMGetOperand(at, !use.operand)) != survey->variable)) {
        LLVMValueRef given = LLVMIsAConstantInt(LLVMGetOperand(at, 2));
        size = given ? LLVMConstIntGetZExtValue(given) : 0;
    }
    if (use.type ? LLVMGetVolatile(at) : size == 0)
        return false;
    const bool is_found = find_member(survey, &use, offset, size);
    g_array_append_val(survey->uses, use);
    return is_found;
}

// False when the variable must stay in memory.
static bool survey_uses(Survey *survey, LLVMValueRef address, guint64 offset)
{
    for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        guint64 inner = offset;
        if (LLVMIsAGetElementPtrInst(user)) {
            g_ptr_array_add(survey->addresses, user);
            if (!add_offset(survey, user, &inner) || !survey_uses(survey, user, inner))
                return false;
        } else if (!g_str_equal(callee_name(user), FORGET_MARKER) &&
                   !add_use(survey, user, address, offset)) {
            return false;
        }
    }
    return true;
}

static LLVMValueRef with_member(LLVMBuilderRef builder, LLVMValueRef whole, const unsigned *path,
                                unsigned depth, LLVMValueRef member)
{
    if (depth > 1)
        member = with_member(builder, LLVMBuildExtractValue(builder, whole, *path, ""), path + 1,
                             depth - 1, member);
    return LLVMBuildInsertValue(builder, whole, member, *path, "");
}

// The access at the other end of a copy is as aligned as the copy says.
static LLVMValueRef aligned(LLVMValueRef access, const MemberUse *use)
{
    LLVMSetAlignment(access, argument_alignment(use->at, 1 - use->operand));
    return access;
}

static LLVMValueRef written_value(LLVMBuilderRef builder, const MemberUse *use)
{
    if (LLVMIsAStoreInst(use->at))
        return LLVMGetOperand(use->at, 0);
    LLVMValueRef source = LLVMGetOperand(use->at, 1);
    if (LLVMIsAConstantInt(source))
        return LLVMConstNull(use->type);
    // Clang keeps a constant initialiser as a variable.
    LLVMValueRef table = LLVMIsAGlobalVariable(
        opcode_of(source) == LLVMAddrSpaceCast ? LLVMGetOperand(source, 0) : source);
    if (table && g_str_has_prefix(value_name(table), "__const.") &&
        LLVMGlobalGetValueType(table) == use->type)
        return LLVMGetInitializer(table);
    return aligned(LLVMBuildLoad2(builder, use->type, source, ""), use);
}

static void rewrite(LLVMBuilderRef builder, LLVMValueRef variable, const MemberUse *use)
{
    LLVMTypeRef type = LLVMGetAllocatedType(variable);
    LLVMPositionBuilderBefore(builder, use->at);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(use->at));
    if (LLVMIsAStoreInst(use->at) || (LLVMIsACallInst(use->at) && use->operand == 0)) {
        LLVMValueRef value = written_value(builder, use);
        if (use->depth > 0) {
            LLVMValueRef old = LLVMBuildLoad2(builder, type, variable, "");
            tag_set(old, COMPONENTS_TAG, 0);
            value = with_member(builder, old, use->path, use->depth, value);
        }
        LLVMBuildStore(builder, value, variable);
    } else {
        LLVMValueRef value = LLVMBuildLoad2(builder, type, variable, "");
        for (unsigned i = 0; i < use->depth; i++)
            value = LLVMBuildExtractValue(builder, value, use->path[i], "");
        if (LLVMIsALoadInst(use->at))
            LLVMReplaceAllUsesWith(use->at, value);
        else
            aligned(LLVMBuildStore(builder, value, LLVMGetOperand(use->at, 0)), use);
    }
    LLVMInstructionEraseFromParent(use->at);
}

static void make_plain(LLVMModuleRef module, LLVMValueRef variable, LLVMBuilderRef builder)
{
    LLVMTypeRef type = LLVMGetAllocatedType(variable);
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind || type_bytes(module, type) > LARGEST_STRUCT ||
        holds_union(type))
        return;
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(MemberUse));
    g_autoptr(GPtrArray) addresses = g_ptr_array_new();
    if (!survey_uses(&(Survey){module, variable, uses, addresses}, variable, 0))
        return;
    for (guint i = 0; i < uses->len; i++)
        rewrite(builder, variable, &g_array_index(uses, MemberUse, i));
    for (guint i = addresses->len; i-- > 0;) {
        for (LLVMUseRef use; (use = LLVMGetFirstUse(addresses->pdata[i]));)
            LLVMInstructionEraseFromParent(LLVMGetUser(use)); // a marker for a part
        LLVMInstructionEraseFromParent(addresses->pdata[i]);
    }
}

// A member that is taken out again is what was put in. So a lambda's pointer is seen to be that of
// the variable which it captured.
static void forward_member(LLVMValueRef extraction)
{
    for (LLVMValueRef whole = LLVMGetOperand(extraction, 0);
         LLVMIsAInsertValueInst(whole) && LLVMGetNumIndices(whole) == 1;
         whole = LLVMGetOperand(whole, 0)) {
        if (*LLVMGetIndices(whole) == *LLVMGetIndices(extraction)) {
            LLVMReplaceAllUsesWith(extraction, LLVMGetOperand(whole, 1));
            return;
        }
    }
}

// A struct that nothing uses may still hold a variable's address, and keep that in memory.
static void remove_unused_members(const GPtrArray *all)
{
    for (guint i = all->len; i-- > 0;) {
        LLVMValueRef at = all->pdata[i];
        if (!LLVMGetFirstUse(at) && (LLVMIsAExtractValueInst(at) || LLVMIsAInsertValueInst(at)))
            LLVMInstructionEraseFromParent(at);
    }
}

void structs_make_plain(LLVMModuleRef module, bool is_traced, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module), variables = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (LLVMIsAExtractValueInst(at) && LLVMGetNumIndices(at) == 1)
            forward_member(at);
        if (LLVMIsAAllocaInst(at))
            g_ptr_array_add(variables, at);
    }
    if (!is_traced) // markers keep no value alive
        remove_unused_members(all);
    for (guint i = 0; i < variables->len; i++)
        make_plain(module, variables->pdata[i], builder);
}
