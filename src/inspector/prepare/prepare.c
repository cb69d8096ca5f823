#include "inspector/prepare/prepare.h"

#include "compile/clang.h"
#include "compile/language.h"
#include "inspector/prepare/atomic.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// Inlining would lose the promise, so each use of such a parameter goes through a marker.
static void mark_restrict(LLVMValueRef function, LLVMBuilderRef builder)
{
    LLVMMetadataRef scope = LLVMGetSubprogram(function);
    for (unsigned i = 0; scope && i < LLVMCountParams(function); i++) {
        if (!parameter_attribute(function, i, "noalias") ||
            parameter_attribute(function, i, "sret"))
            continue;
        LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
        while (LLVMIsAAllocaInst(first))
            first = LLVMGetNextInstruction(first);
        LLVMPositionBuilderBefore(builder, first);
        LLVMValueRef parameter = LLVMGetParam(function, i);
        LLVMValueRef marker = add_marker(builder, RESTRICT_MARKER, parameter);
        LLVMReplaceAllUsesWith(parameter, marker);
        LLVMSetOperand(marker, 0, parameter);
        g_autofree char *name = g_strconcat(value_name(parameter), ".restrict", NULL);
        LLVMSetValueName2(marker, name, strlen(name));
        LLVMInstructionSetDebugLoc(marker, LLVMDIBuilderCreateDebugLocation(
                                               LLVMGetTypeContext(LLVMTypeOf(marker)),
                                               LLVMDISubprogramGetLine(scope), 0, scope, NULL));
    }
}

// As GPU compilers do. Each call of a helper then has its own barriers, and no value leaves sight.
static void inline_helpers(LLVMModuleRef module, LLVMBuilderRef builder)
{
    LLVMAttributeRef always =
        LLVMCreateEnumAttribute(LLVMGetModuleContext(module), attribute_kind("alwaysinline"), 0);
    const LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        variables_mark(function, builder);
        mark_restrict(function, builder);
        LLVMRemoveEnumAttributeAtIndex(function, whole, attribute_kind("noinline"));
        LLVMAddAttributeAtIndex(function, whole, always);
        if (!is_kernel(function))
            LLVMSetLinkage(function, LLVMInternalLinkage); // so that it is deleted afterwards
    }
    run_passes(module, "always-inline");
}

// `x / 8 * 8` is also how an address is aligned. As `x & -8`, it is still known to be that address.
static void mask_roundings(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (opcode_of(at) != LLVMMul || opcode_of(LLVMGetOperand(at, 0)) != LLVMUDiv)
            continue;
        LLVMValueRef quotient = LLVMGetOperand(at, 0), factor = LLVMGetOperand(at, 1);
        if (!LLVMIsAConstantInt(factor) || LLVMGetOperand(quotient, 1) != factor ||
            LLVMGetIntTypeWidth(LLVMTypeOf(at)) != 64 ||
            __builtin_popcountll(LLVMConstIntGetZExtValue(factor)) != 1)
            continue;
        LLVMPositionBuilderBefore(builder, at);
        LLVMReplaceAllUsesWith(
            at, LLVMBuildAnd(builder, LLVMGetOperand(quotient, 0), LLVMConstNeg(factor), ""));
        LLVMInstructionEraseFromParent(at);
    }
}

// Atomics of one family leave the same result in any order.
static AtomicOperation family_of(AtomicOperation operation)
{
    return operation == ATOMIC_SUBTRACT ? ATOMIC_ADD : operation;
}

// Whether an exchange stores a float as a whole number, where its bits were surely meant.
static bool exchanges_cast(LLVMValueRef instruction)
{
    const Atomic atomic = atomic_of(instruction);
    return (atomic.operation == ATOMIC_SWAP || atomic.operation == ATOMIC_EXCHANGE) &&
           (opcode_of(atomic.value) == LLVMFPToUI || opcode_of(atomic.value) == LLVMFPToSI);
}

// Whether another schedule could give another result, although atomics never race.
static void study_atomics(const GPtrArray *all, ProgramFacts *facts)
{
    AtomicOperation first_family = ATOMIC_NONE;
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        const AtomicOperation operation = atomic_of(at).operation;
        if (!operation)
            continue;
        first_family = first_family ? first_family : family_of(operation);
        const bool exchanges = operation >= ATOMIC_EXCHANGE && operation != ATOMIC_LOAD;
        const bool matters =
            exchanges || LLVMGetFirstUse(at) || family_of(operation) != first_family;
        if (exchanges || (matters && !facts->order_matters))
            facts->order_line = line_of(at);
        facts->order_matters |= matters;
        facts->exchanges |= exchanges;
        facts->cast_line = exchanges_cast(at) ? line_of(at) : facts->cast_line;
    }
    for (guint i = 0; i < all->len && first_family; i++)
        if (LLVMIsALoadInst(all->pdata[i]))
            facts->order_matters |= guess_tag(all->pdata[i]);
}

bool is_collective(LLVMValueRef instruction)
{
    const char *name = builtin_name(instruction);
    return g_str_equal(name, "barrier") || g_str_equal(name, "wait_group_events") ||
           g_str_has_prefix(name, "work_group_") || g_str_has_prefix(name, "async_work_group_");
}

void prepare_module(const Language *language, LLVMModuleRef module, GPtrArray *traced,
                    ProgramFacts *facts)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    inline_helpers(module, builder);
    g_autoptr(GPtrArray) inlined = instructions_in(module);
    components_tag(inlined);
    variables_promote(language, module, traced, builder);
    mask_roundings(module, builder);
    LLVMDisposeBuilder(builder);
    for (LLVMValueRef function = LLVMGetFirstFunction(module);
         function && language->waits_on_volatile; function = LLVMGetNextFunction(function))
        flags_make_atomic(function);

    g_autoptr(GPtrArray) all = instructions_in(module);
    facts->has_host_code = LLVMGetNamedMetadata(module, HOST_CODE_MARK, strlen(HOST_CODE_MARK));
    study_atomics(all, facts);
    inexact_tag(all, facts);
    for (guint i = 0; i < all->len; i++) {
        facts->has_barriers |= is_collective(all->pdata[i]);
        facts->uses_floats |= is_floating(LLVMTypeOf(all->pdata[i]));
    }
}
