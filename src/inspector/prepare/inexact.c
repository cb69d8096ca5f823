// Finds the operations whose precision the specification leaves open, and those of them whose
// result may be cut to an integer. A CPU's 21.0f / 7 is exact, but a GPU's may fall just short, and
// the integer is then one too small. Such a kernel is inspected again with these operations erring.
#include "inspector/machine/functions.h"
#include "inspector/prepare/prepare.h"

#include <string.h>

static bool is_inexact(LLVMValueRef at)
{
    static const char *const composite[] = {
        "length", "distance", "normalize", "fast_length", "fast_distance", "fast_normalize", NULL};
    const bool is_double = LLVMGetTypeKind(component_type(LLVMTypeOf(at))) == LLVMDoubleTypeKind;
    if (opcode_of(at) == LLVMFDiv) // clang notes the allowed error where there is one
        return !is_double &&
               LLVMGetMetadata(at, LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(at)),
                                                            "fpmath", strlen("fpmath")));
    const char *name = builtin_name(at);
    const RealFunction *function = *name ? real_function(name) : NULL;
    if (is_double && g_str_equal(name, "sqrt"))
        return false;
    return function ? function->is_inexact : g_strv_contains(composite, name);
}

static bool cuts(LLVMValueRef at)
{
    static const char *const roundings[] = {"floor", "ceil",  "trunc", "round",
                                            "rint",  "ilogb", NULL};
    const char *name = builtin_name(at);
    if (g_str_has_prefix(name, "convert_"))
        return is_floating(LLVMTypeOf(LLVMGetOperand(at, 0))) && !is_floating(LLVMTypeOf(at));
    return LLVMIsAFPToSIInst(at) || LLVMIsAFPToUIInst(at) || g_strv_contains(roundings, name);
}

static bool holds_floats(LLVMValueRef value)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
    return is_floating(LLVMTypeOf(value)) || kind == LLVMStructTypeKind ||
           kind == LLVMArrayTypeKind;
}

static bool takes_pointer(LLVMValueRef at)
{
    for (unsigned i = 0; LLVMIsACallInst(at) && i < LLVMGetNumArgOperands(at); i++)
        if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(at, i))) == LLVMPointerTypeKind)
            return true;
    return LLVMIsALoadInst(at) || LLVMIsAStoreInst(at);
}

// Adds to `pending` whatever gives this instruction its floats.
static void add_sources(LLVMValueRef at, GPtrArray *pending, GHashTable *sources)
{
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(at); i++) {
        LLVMValueRef operand = LLVMIsAInstruction(LLVMGetOperand(at, i));
        if (operand && holds_floats(operand) && g_hash_table_add(sources, operand))
            g_ptr_array_add(pending, operand);
    }
}

// All that a cut may depend on. A float from memory may be any that the program stores.
static GHashTable *sources_of_cuts(const GPtrArray *all)
{
    GHashTable *sources = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (cuts(all->pdata[i]))
            g_ptr_array_add(pending, all->pdata[i]);
    for (bool reads_memory = false; pending->len > 0;) {
        LLVMValueRef at = g_ptr_array_steal_index_fast(pending, pending->len - 1);
        add_sources(at, pending, sources);
        if (reads_memory || !takes_pointer(at))
            continue;
        reads_memory = true;
        for (guint i = 0; i < all->len; i++)
            if (takes_pointer(all->pdata[i]))
                add_sources(all->pdata[i], pending, sources);
    }
    return sources;
}

void inexact_tag(const GPtrArray *instructions, ProgramFacts *facts)
{
    g_autoptr(GHashTable) sources = sources_of_cuts(instructions);
    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef at = instructions->pdata[i];
        if (!is_inexact(at))
            continue;
        tag_set(at, INEXACT_TAG, ++facts->inexact_count);
        if (g_hash_table_contains(sources, at))
            tag_set(at, CUT_TAG, ++facts->cut_count);
    }
}
