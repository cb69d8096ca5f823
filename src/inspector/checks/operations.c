#include "inspector/checks/operations.h"

#include "base/text.h"
#include "compile/ir.h"

static guint64 components_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
}

// Whether the call is of a function that only moves or converts a value.
static bool only_moves(LLVMValueRef call)
{
    static GRegex *moves;
    return LLVMGetNumArgOperands(call) == 0 ||
           is_floating(LLVMTypeOf(LLVMGetOperand(call, 0))) != is_floating(LLVMTypeOf(call)) ||
           g_regex_match(
               regex_once(&moves,
                          "^$|^gq_|convert_|shuffle|shfl|broadcast|select|atom|vload|^printf"),
               builtin_name(call), 0, NULL);
}

// A multiply-add counts as two, and any other function as one.
static guint64 operations_of(LLVMValueRef site)
{
    const LLVMOpcode opcode = opcode_of(site);
    if (opcode != LLVMCall)
        return LLVMIsABinaryOperator(site) ? components_of(site) : 0;
    if (only_moves(site))
        return 0;
    const char *name = builtin_name(site);
    if (g_str_equal(name, "dot"))
        return 2 * components_of(LLVMGetOperand(site, 0)) - 1;
    static GRegex *fused;
    const bool is_double =
        g_regex_match(regex_once(&fused, "^(llvm\\.)?(fmuladd|fma|mad)"), name, 0, NULL);
    return components_of(site) * (is_double ? 2 : 1);
}

GHashTable *loaded_values(LLVMValueRef function)
{
    GHashTable *loaded = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = instructions_of(function), waiting = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (LLVMIsALoadInst(all->pdata[i]) &&
            !LLVMIsAAllocaInst(pointer_root(accessed_pointer(all->pdata[i]))))
            g_ptr_array_add(waiting, all->pdata[i]);
    while (waiting->len > 0) {
        LLVMValueRef value = g_ptr_array_steal_index_fast(waiting, waiting->len - 1);
        if (!g_hash_table_add(loaded, value))
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
            g_ptr_array_add(waiting, LLVMGetUser(use));
    }
    return loaded;
}

void operations_add(RunFacts *facts, GHashTable *loaded, LLVMValueRef site, guint64 times)
{
    LLVMTypeRef type = LLVMTypeOf(site);
    if (is_floating(type))
        facts->float_operations += times * operations_of(site);
    else if (LLVMGetTypeKind(component_type(type)) == LLVMIntegerTypeKind &&
             g_hash_table_contains(loaded, site))
        facts->integer_operations += times * operations_of(site);
}
