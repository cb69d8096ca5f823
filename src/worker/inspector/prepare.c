// Readies unoptimised bitcode for inspection. Optimising would delete the faults that are looked
// for, so helpers are inlined, plain variables move to registers, and little else changes.
#include "worker/inspector/state.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <string.h>

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

// As GPU compilers do. Each call of a helper then has its own barriers, and no value leaves sight.
static void inline_helpers(LLVMModuleRef module)
{
    LLVMAttributeRef always =
        LLVMCreateEnumAttribute(LLVMGetModuleContext(module), attribute_kind("alwaysinline"), 0);
    const LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        LLVMRemoveEnumAttributeAtIndex(function, whole, attribute_kind("noinline"));
        LLVMAddAttributeAtIndex(function, whole, always);
    }
    run_passes(module, "always-inline");
}

// An index is extended anyway, and a step of its own for that is a fifth of a typical loop.
static void drop_extension(LLVMValueRef extension)
{
    LLVMValueRef narrow = LLVMGetOperand(extension, 0);
    LLVMUseRef use = LLVMGetFirstUse(extension);
    if (!use || LLVMGetNextUse(use) || !LLVMIsAGetElementPtrInst(LLVMGetUser(use)) ||
        LLVMGetIntTypeWidth(LLVMTypeOf(narrow)) == 1)
        return;
    LLVMValueRef address = LLVMGetUser(use);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++)
        if (LLVMGetOperand(address, i) == extension)
            LLVMSetOperand(address, i, narrow);
    LLVMInstructionEraseFromParent(extension);
}

// Oclgrind would reach outside the vector, into its own memory.
static void guard_lane(LLVMBuilderRef builder, LLVMValueRef subscript)
{
    LLVMValueRef index = LLVMGetOperand(subscript, (unsigned)LLVMGetNumOperands(subscript) - 1);
    const unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(LLVMGetOperand(subscript, 0)));
    if (LLVMIsAConstantInt(index) && LLVMConstIntGetZExtValue(index) < lanes)
        return;
    LLVMValueRef args[] = {index, LLVMConstInt(LLVMTypeOf(index), lanes, false)};
    add_call_before(builder, subscript, LANE_BUILTIN, args, G_N_ELEMENTS(args));
}

// Clang assumes less when it sees where the pointer came from, and another compiler may not.
static void require_alignment(LLVMValueRef access)
{
    LLVMValueRef pointer = LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0);
    LLVMTypeRef type = LLVMGetElementType(LLVMTypeOf(pointer));
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (LLVMIsABitCastInst(pointer) &&
        (kind == LLVMVectorTypeKind || kind == LLVMIntegerTypeKind) &&
        space_of(pointer) != SPACE_PRIVATE)
        LLVMSetAlignment(access, (unsigned)sim_type_size(type));
}

// Atomics of one family leave the same result in any order.
static const char *family_of(LLVMValueRef atomic)
{
    const char *operation = strrchr(builtin_name(atomic), '_');
    return strstr("_sub _inc _dec", operation) ? "_add" : operation;
}

// Whether another schedule could give another result, although atomics never race.
static void study_atomics(const GPtrArray *all, ProgramFacts *facts)
{
    const char *first_family = NULL;
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (!is_atomic(builtin_name(at)))
            continue;
        first_family = first_family ? first_family : family_of(at);
        const bool exchanges = is_atomic_ending(at, "xchg");
        const bool matters =
            exchanges || LLVMGetFirstUse(at) || !g_str_equal(family_of(at), first_family);
        if (exchanges || (matters && !facts->order_matters))
            facts->order_line = line_of(at);
        facts->order_matters |= matters;
        facts->exchanges |= exchanges;
    }
    for (guint i = 0; i < all->len && first_family; i++)
        if (LLVMIsALoadInst(all->pdata[i]))
            facts->order_matters |= guess_mark(all->pdata[i]);
}

// It may be waiting for another work-item.
static bool polls(LLVMValueRef at)
{
    return is_atomic(builtin_name(at)) || (LLVMIsALoadInst(at) && LLVMGetVolatile(at) &&
                                           space_of(LLVMGetOperand(at, 0)) != SPACE_PRIVATE);
}

static void instrument(LLVMModuleRef module, LLVMBuilderRef builder, ProgramFacts *facts)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    study_atomics(all, facts);
    facts->inexact_count = facts->cut_count = powers_truncated_line(all) != 0;
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        facts->has_barriers |= is_barrier(builtin_name(at));
        if (LLVMIsALoadInst(at) || LLVMIsAStoreInst(at))
            require_alignment(at);
        if (polls(at))
            add_call_before(builder, at, YIELD_BUILTIN, NULL, 0);
        else if (LLVMIsAExtractElementInst(at) || LLVMIsAInsertElementInst(at))
            guard_lane(builder, at);
        else if (LLVMIsASExtInst(at))
            drop_extension(at);
    }
}

GBytes *prepare_program(const void *bitcode, size_t size, ProgramFacts *facts, GArray *findings)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef input = LLVMCreateMemoryBufferWithMemoryRange(bitcode, size, "", false);
    LLVMModuleRef module = NULL;
    if (LLVMParseBitcodeInContext2(context, input, &module)) {
        findings_add(findings, VERDICT_ERROR, 0, "The inspector cannot read Oclgrind's bitcode.");
        return NULL;
    }
    validate_program(module, findings);
    if (findings->len > 0)
        return NULL;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    variables_mark(module, builder);
    inline_helpers(module);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        rounds_count(function, builder);
    variables_promote(module, builder);
    instrument(module, builder, facts);
    LLVMDisposeBuilder(builder);
    LLVMMemoryBufferRef output = LLVMWriteBitcodeToMemoryBuffer(module);
    return g_bytes_new_with_free_func(LLVMGetBufferStart(output), LLVMGetBufferSize(output),
                                      (GDestroyNotify)LLVMDisposeMemoryBuffer, output);
}
