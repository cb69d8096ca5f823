// Gives variables their source names, marks where each loses its value, and moves the plain ones
// from memory to registers, where they cost the simulator far fewer steps.
#include "worker/inspector/state.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static LLVMValueRef metadata_operand(LLVMValueRef node, unsigned index)
{
    g_autofree LLVMValueRef *operands = g_new0(LLVMValueRef, LLVMGetMDNodeNumOperands(node) + 2);
    LLVMGetMDNodeOperands(node, operands);
    return operands[index];
}

// LLVM appends to a name that is taken, so the source's name is what precedes the first dot.
static void set_name(LLVMValueRef value, const char *name, size_t length, const char *suffix)
{
    g_autofree char *whole = g_strdup_printf("%.*s%s", (int)length, name, suffix);
    LLVMSetValueName2(value, whole, strlen(whole));
}

static void mark_declaration(LLVMBuilderRef builder, LLVMValueRef declaration)
{
    enum { NAME_OF_VARIABLE = 1 };
    LLVMValueRef variable = LLVMIsAAllocaInst(metadata_operand(LLVMGetOperand(declaration, 0), 0));
    LLVMValueRef name = metadata_operand(LLVMGetOperand(declaration, 1), NAME_OF_VARIABLE);
    if (!variable || !name || strstr(value_name(variable), ".addr")) // a parameter has its value
        return;
    unsigned length = 0;
    const char *text = LLVMGetMDString(name, &length);
    set_name(variable, text, length, ".declared");
    add_call_before(builder, declaration, FORGET_BUILTIN, &variable, 1);
}

void variables_mark(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (g_str_equal(callee_name(at), "llvm.dbg.declare"))
            mark_declaration(builder, at);
        if (!LLVMIsAAllocaInst(at) || !g_str_equal(value_name(at), "retval"))
            continue;
        LLVMBasicBlockRef entry = LLVMGetInstructionParent(at);
        const char *function = value_name(LLVMGetBasicBlockParent(entry));
        set_name(at, function, strlen(function), RESULT_SUFFIX);
        add_call_before(builder, LLVMGetNextInstruction(at), FORGET_BUILTIN, &at, 1);
    }
}

// The end of a helper's variable is the only hint that counts.
static void drop_hints(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        const char *name = callee_name(at);
        const bool lifetime = g_str_has_prefix(name, "llvm.lifetime.");
        if (!is_hint(at))
            continue;
        LLVMValueRef cast = lifetime ? LLVMGetOperand(at, 1) : NULL;
        LLVMValueRef variable = lifetime ? pointer_root(cast) : NULL;
        if (g_str_has_prefix(name, "llvm.lifetime.end"))
            add_call_before(builder, at, FORGET_BUILTIN, &variable, 1);
        LLVMInstructionEraseFromParent(at);
        if (LLVMIsABitCastInst(cast) && !LLVMGetFirstUse(cast))
            LLVMInstructionEraseFromParent(cast);
    }
}

static bool is_forgetting(LLVMValueRef instruction)
{
    return g_str_equal(callee_name(instruction), FORGET_BUILTIN);
}

static bool is_plain_variable(LLVMValueRef alloca)
{
    for (LLVMUseRef use = LLVMGetFirstUse(alloca); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        const bool stored_to = LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != alloca;
        if (!is_forgetting(user) &&
            ((!LLVMIsALoadInst(user) && !stored_to) || LLVMGetVolatile(user)))
            return false;
    }
    return true;
}

// A register has no "never written", so it gets a `freeze` that bears the variable's name.
static void store_undefined(LLVMBuilderRef builder, LLVMValueRef before, LLVMValueRef variable)
{
    LLVMPositionBuilderBefore(builder, before);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMValueRef nothing = LLVMConstNull(LLVMGetAllocatedType(variable));
    LLVMBuildStore(builder, LLVMBuildFreeze(builder, nothing, value_name(variable)), variable);
}

// Returns whether any variable was ready to move.
static bool release_plain_variables(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    g_autoptr(GHashTable) plain = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (LLVMIsAAllocaInst(at) && is_plain_variable(at)) {
            g_hash_table_add(plain, at);
            store_undefined(builder, LLVMGetNextInstruction(at), at);
        } else if (is_forgetting(at) && g_hash_table_contains(plain, LLVMGetOperand(at, 0))) {
            store_undefined(builder, at, LLVMGetOperand(at, 0));
            LLVMInstructionEraseFromParent(at);
        }
    }
    return g_hash_table_size(plain) > 0;
}

void variables_promote(LLVMModuleRef module, LLVMBuilderRef builder)
{
    // Moving a pointer may leave what it points to plain.
    enum { ROUNDS = 4 };
    drop_hints(module, builder);
    for (unsigned round = 0; round < ROUNDS && release_plain_variables(module, builder); round++)
        run_passes(module, "mem2reg");
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++)
        if (LLVMIsAFreezeInst(all->pdata[i]) && !LLVMGetFirstUse(all->pdata[i]))
            LLVMInstructionEraseFromParent(all->pdata[i]);
}
