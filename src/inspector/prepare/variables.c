// Gives variables their source names, marks where each loses its value, and moves the plain ones
// from memory to registers, where they cost far fewer steps.
#include "compile/analyses.h"
#include "inspector/prepare/markers.h"
#include "inspector/prepare/prepare.h"

#include <string.h>

// LLVM appends to a name that is taken, so the source's name is what precedes the first dot.
static void set_name(LLVMValueRef value, const char *name, const char *suffix)
{
    g_autofree char *whole = g_strconcat(name, suffix, NULL);
    LLVMSetValueName2(value, whole, strlen(whole));
}

static void forget_before(LLVMBuilderRef builder, LLVMValueRef before, LLVMValueRef variable)
{
    LLVMPositionBuilderBefore(builder, before);
    add_marker(builder, FORGET_MARKER, variable);
}

static void mark_declaration(void *builder, const Declaration *declaration)
{
    if (!LLVMIsAAllocaInst(declaration->storage) || declaration->is_parameter)
        return;
    set_name(declaration->storage, declaration->name, ".declared");
    forget_before(builder, declaration->before, declaration->storage);
}

// Clang assigns to a bit field by clearing its bits in the old word, which may have no value yet.
static void mark_bit_fields(LLVMValueRef function, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_of(function);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (opcode_of(at) != LLVMOr || !g_str_has_prefix(value_name(at), "bf.set"))
            continue;
        LLVMValueRef clearing = LLVMGetOperand(at, 0);
        LLVMPositionBuilderBefore(builder, clearing);
        LLVMSetOperand(clearing, 0,
                       add_marker(builder, BIT_FIELDS_MARKER, LLVMGetOperand(clearing, 0)));
    }
}

void variables_mark(LLVMValueRef function, LLVMBuilderRef builder)
{
    LLVMValueRef at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)), result = NULL;
    for (; LLVMIsAAllocaInst(at); at = LLVMGetNextInstruction(at))
        result = g_str_equal(value_name(at), "retval") ? at : result;
    if (result) {
        set_name(result, analyse_source_name(function), RESULT_SUFFIX);
        forget_before(builder, at, result);
    }
    analyse_declarations(function, mark_declaration, builder);
    mark_bit_fields(function, builder);
}

// The end of a helper's variable is the only one of the inliner's hints that counts.
static void drop_hints(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        const char *name = callee_name(at);
        if (g_str_has_prefix(name, "llvm.lifetime.end"))
            forget_before(builder, at, LLVMGetOperand(at, LLVMGetNumArgOperands(at) - 1));
        if (g_str_has_prefix(name, "llvm.lifetime.") ||
            g_str_has_prefix(name, "llvm.experimental.noalias."))
            LLVMInstructionEraseFromParent(at);
    }
}

static bool is_forgetting(LLVMValueRef instruction)
{
    return g_str_equal(callee_name(instruction), FORGET_MARKER);
}

static bool is_plain_variable(LLVMValueRef alloca)
{
    for (LLVMUseRef use = LLVMGetFirstUse(alloca); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (is_forgetting(user))
            continue;
        LLVMValueRef value =
            LLVMIsAStoreInst(user) ? LLVMGetOperand(user, 0) : LLVMIsALoadInst(user);
        if (!value || value == alloca || LLVMGetVolatile(user) ||
            LLVMTypeOf(value) != LLVMGetAllocatedType(alloca))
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
static bool release_plain_variables(LLVMModuleRef module, const GPtrArray *traced,
                                    LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    g_autoptr(GHashTable) plain = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (LLVMIsAAllocaInst(at) && is_plain_variable(at)) {
            g_hash_table_add(plain, at);
            if (traced)
                markers_add_accesses(traced, at, builder);
            store_undefined(builder, LLVMGetNextInstruction(at), at);
        } else if (is_forgetting(at) && g_hash_table_contains(plain, LLVMGetOperand(at, 0))) {
            store_undefined(builder, at, LLVMGetOperand(at, 0));
            LLVMInstructionEraseFromParent(at);
        }
    }
    return g_hash_table_size(plain) > 0;
}

void variables_promote(const Language *language, LLVMModuleRef module, GPtrArray *traced,
                       LLVMBuilderRef builder)
{
    // Moving a pointer may leave what it points to plain.
    enum { ROUNDS = 12 };
    drop_hints(module, builder);
    if (traced)
        markers_add_declarations(traced, module, builder);
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (language->uses_structs)
            structs_make_plain(module, traced != NULL, builder);
        if (!release_plain_variables(module, traced, builder))
            break;
        run_passes(module, "mem2reg");
    }
}
