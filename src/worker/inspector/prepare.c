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
        if (LLVMGetFunctionCallConv(function) != LLVMSPIRKERNELCallConv)
            LLVMSetLinkage(function, LLVMInternalLinkage);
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

static void check_runnable(LLVMValueRef at, GArray *findings)
{
    if (LLVMIsAAddrSpaceCastInst(at))
        findings_add(findings, VERDICT_UNSUPPORTED, line_of(at),
                     "The inspector cannot follow the generic pointers of OpenCL C 2.0.");
    const char *name = builtin_name(at), *symbol = callee_name(at);
    if (!*name || sim_has_builtin(name))
        return;
    if (g_regex_match_simple("sub_group|^(amd|arm|intel)_", name, 0, 0))
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(at),
                                    "'%s' belongs to an extension that many devices lack", name),
                       "Votes and shuffles that work everywhere are in \"warp.h\".");
    else if (g_str_has_prefix(symbol, "_") || strchr(symbol, '.'))
        findings_add(findings, VERDICT_UNSUPPORTED, line_of(at), "The inspector cannot run '%s'.",
                     name);
    else
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(at),
                                    "'%s' is declared but never defined", name),
                       "Write its body in this file.");
}

// Whether another schedule could give another result, although atomics never race.
static void study_atomics(const GPtrArray *all, ProgramFacts *facts)
{
    bool has_atomics = false;
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (!is_atomic(builtin_name(at)))
            continue;
        has_atomics = true;
        const bool exchanges = is_atomic_ending(at, "xchg");
        if (exchanges || (LLVMGetFirstUse(at) && !facts->order_matters))
            facts->order_line = line_of(at);
        facts->order_matters |= exchanges || LLVMGetFirstUse(at);
    }
    for (guint i = 0; i < all->len && has_atomics; i++)
        if (LLVMIsALoadInst(all->pdata[i]))
            facts->order_matters |= guess_mark(all->pdata[i]);
}

// It may be waiting for another work-item.
static bool polls(LLVMValueRef at)
{
    return is_atomic(builtin_name(at)) || (LLVMIsALoadInst(at) && LLVMGetVolatile(at) &&
                                           space_of(LLVMGetOperand(at, 0)) != SPACE_PRIVATE);
}

static void instrument(LLVMModuleRef module, LLVMBuilderRef builder, ProgramFacts *facts,
                       GArray *findings)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    study_atomics(all, facts);
    for (guint i = 0; i < all->len && findings->len == 0; i++) {
        LLVMValueRef at = all->pdata[i];
        facts->has_barriers |= is_barrier(builtin_name(at));
        check_runnable(at, findings);
        if (polls(at))
            add_call_before(builder, at, YIELD_BUILTIN, NULL, 0);
        else if (LLVMIsAExtractElementInst(at) || LLVMIsAInsertElementInst(at))
            guard_lane(builder, at);
        else if (LLVMIsASExtInst(at))
            drop_extension(at);
    }
}

// Returns a call that closes a cycle. `states` has each function as open (itself) or done (NULL).
static LLVMValueRef find_recursion(LLVMValueRef function, GHashTable *states)
{
    g_hash_table_insert(states, function, function);
    g_autoptr(GPtrArray) all = instructions_of(function);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef call = LLVMIsACallInst(all->pdata[i]);
        LLVMValueRef callee = call ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
        if (g_hash_table_lookup(states, callee))
            return call;
        LLVMValueRef deeper = callee && !g_hash_table_contains(states, callee)
                                  ? find_recursion(callee, states)
                                  : NULL;
        if (deeper)
            return deeper;
    }
    g_hash_table_insert(states, function, NULL);
    return NULL;
}

static void refuse_recursion(LLVMModuleRef module, GArray *findings)
{
    g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function && findings->len == 0;
         function = LLVMGetNextFunction(function)) {
        LLVMValueRef call = find_recursion(function, states);
        if (call)
            finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(call),
                                        "this call is recursive, which OpenCL C does not allow"),
                           "Write it as a loop.");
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
    refuse_recursion(module, findings);
    if (findings->len > 0)
        return NULL;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    variables_mark(module, builder);
    inline_helpers(module);
    variables_promote(module, builder);
    instrument(module, builder, facts, findings);
    LLVMDisposeBuilder(builder);
    if (findings->len > 0)
        return NULL;
    LLVMMemoryBufferRef output = LLVMWriteBitcodeToMemoryBuffer(module);
    return g_bytes_new_with_free_func(LLVMGetBufferStart(output), LLVMGetBufferSize(output),
                                      (GDestroyNotify)LLVMDisposeMemoryBuffer, output);
}
