// Readies unoptimised bitcode for inspection. Optimising would delete the faults that are looked
// for, so the only change for speed is that plain variables move from memory to registers.
#include "worker/inspector/state.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

#define GUESS_MARK "gpuquiz.guess"

static GPtrArray *instructions_of(LLVMValueRef function)
{
    GPtrArray *all = g_ptr_array_new();
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            g_ptr_array_add(all, at);
    return all;
}

static GPtrArray *instructions_in(LLVMModuleRef module)
{
    GPtrArray *all = g_ptr_array_new();
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        g_ptr_array_extend_and_steal(all, instructions_of(function));
    return all;
}

static bool is_plain_variable(LLVMValueRef alloca)
{
    for (LLVMUseRef use = LLVMGetFirstUse(alloca); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        const bool stored_to = LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != alloca;
        if ((!LLVMIsALoadInst(user) && !stored_to) || LLVMGetVolatile(user))
            return false;
    }
    return true;
}

// A register has no "never written", so each variable starts as a `freeze` that bears its name.
static void move_variables_to_registers(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef alloca = LLVMIsAAllocaInst(all->pdata[i]);
        if (!alloca || !is_plain_variable(alloca))
            continue;
        size_t length = 0;
        g_autofree char *name = g_strconcat(LLVMGetValueName2(alloca, &length), ".start", NULL);
        LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(alloca));
        LLVMValueRef start =
            LLVMBuildFreeze(builder, LLVMConstNull(LLVMGetAllocatedType(alloca)), name);
        LLVMBuildStore(builder, start, alloca);
        g_ptr_array_add(starts, start);
    }
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMRunPasses(module, "mem2reg", NULL, options);
    LLVMDisposePassBuilderOptions(options);
    for (guint i = 0; i < starts->len; i++)
        if (!LLVMGetFirstUse(starts->pdata[i]))
            LLVMInstructionEraseFromParent(starts->pdata[i]);
}

static LLVMValueRef pointer_root(LLVMValueRef pointer)
{
    while (LLVMIsAGetElementPtrInst(pointer) || LLVMIsABitCastInst(pointer) ||
           LLVMIsAConstantExpr(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

// These atomics decide for themselves, whatever stale value a plain read gave before them.
static bool rechecks(const char *name)
{
    return is_atomic(name) && (g_str_has_suffix(name, "_cmpxchg") ||
                               g_str_has_suffix(name, "_max") || g_str_has_suffix(name, "_min"));
}

static bool leads_to_recheck(LLVMValueRef at, LLVMValueRef root, GHashTable *visited)
{
    for (; !LLVMIsATerminatorInst(at); at = LLVMGetNextInstruction(at)) {
        if (is_barrier(builtin_name(at)))
            return false;
        if (rechecks(builtin_name(at)) && pointer_root(LLVMGetOperand(at, 0)) == root)
            return true;
    }
    for (unsigned i = 0; i < LLVMGetNumSuccessors(at); i++) {
        LLVMBasicBlockRef next = LLVMGetSuccessor(at, i);
        if (g_hash_table_add(visited, next) &&
            leads_to_recheck(LLVMGetFirstInstruction(next), root, visited))
            return true;
    }
    return false;
}

static unsigned guess_kind(LLVMValueRef value)
{
    return LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(value)), GUESS_MARK,
                                    strlen(GUESS_MARK));
}

static void mark_guess(LLVMValueRef load)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    if (leads_to_recheck(load, pointer_root(LLVMGetOperand(load, 0)), visited))
        LLVMSetMetadata(load, guess_kind(load),
                        LLVMMDNodeInContext(LLVMGetTypeContext(LLVMTypeOf(load)), NULL, 0));
}

bool is_guess_for_atomic(LLVMValueRef instruction)
{
    return LLVMGetMetadata(instruction, guess_kind(instruction)) != NULL;
}

static void add_yield(LLVMModuleRef module, LLVMBuilderRef builder, LLVMValueRef atomic)
{
    LLVMTypeRef type =
        LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetModuleContext(module)), NULL, 0, 0);
    LLVMValueRef yield = LLVMGetNamedFunction(module, YIELD_BUILTIN);
    LLVMPositionBuilderBefore(builder, atomic);
    LLVMBuildCall2(builder, type, yield ? yield : LLVMAddFunction(module, YIELD_BUILTIN, type),
                   NULL, 0, "");
}

static void study_calls(LLVMModuleRef module, LLVMBuilderRef builder, ProgramFacts *facts,
                        GArray *findings)
{
    g_autoptr(GPtrArray) all = instructions_in(module);
    bool has_rechecks = false;
    for (guint i = 0; i < all->len && findings->len == 0; i++) {
        LLVMValueRef at = all->pdata[i];
        const char *name = builtin_name(at);
        facts->has_barriers |= is_barrier(name);
        has_rechecks |= rechecks(name);
        if (is_atomic(name)) {
            facts->order_matters |= LLVMGetFirstUse(at) || g_str_has_suffix(name, "xchg");
            add_yield(module, builder, at);
        }
        size_t length = 0;
        const char *symbol = *name ? LLVMGetValueName2(LLVMGetCalledValue(at), &length) : "";
        const bool from_a_header = g_str_has_prefix(symbol, "_") || strchr(symbol, '.');
        if (*name && !sim_has_builtin(name))
            findings_add(findings, from_a_header ? VERDICT_UNSUPPORTED : VERDICT_BUILD_ERROR,
                         line_of(at),
                         from_a_header ? "The inspector cannot run '%s'."
                                       : "'%s' is declared but never defined",
                         name);
    }
    for (guint i = 0; i < all->len && has_rechecks; i++)
        if (LLVMIsALoadInst(all->pdata[i]))
            mark_guess(all->pdata[i]);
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
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    refuse_recursion(module, findings);
    move_variables_to_registers(module, builder);
    study_calls(module, builder, facts, findings);
    LLVMDisposeBuilder(builder);
    if (findings->len > 0)
        return NULL;
    LLVMMemoryBufferRef output = LLVMWriteBitcodeToMemoryBuffer(module);
    return g_bytes_new_with_free_func(LLVMGetBufferStart(output), LLVMGetBufferSize(output),
                                      (GDestroyNotify)LLVMDisposeMemoryBuffer, output);
}
