// Refuses what the compiler let through, but a GPU or the inspector cannot run.
#include "worker/inspector/state.h"

#include <llvm-c/Target.h>
#include <string.h>

static void check_private_size(LLVMValueRef variable, GArray *findings)
{
    // What NVIDIA's cards allow.
    enum { PRIVATE_MEMORY_LIMIT = 512 * 1024 };
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(variable)));
    const guint64 size =
        LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMGetAllocatedType(variable));
    if (size <= PRIVATE_MEMORY_LIMIT)
        return;
    g_autofree char *name = describe_variable(variable);
    finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                "'%s' takes %lu bytes for each work-item, and GPUs allow %d", name,
                                size, PRIVATE_MEMORY_LIMIT),
                   "Work on the buffer itself, or on a small part of it at a time.");
}

static void check_runnable(LLVMValueRef at, GArray *findings)
{
    if (LLVMIsAAddrSpaceCastInst(at))
        findings_add(findings, VERDICT_UNSUPPORTED, line_of(at),
                     "The inspector cannot follow the generic pointers of OpenCL C 2.0.");
    const char *name = builtin_name(at), *symbol = callee_name(at);
    if (!*name || sim_has_builtin(name) || is_hint(at))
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

static void check_printf(LLVMValueRef call, GArray *findings)
{
    LLVMValueRef format = LLVMIsAGlobalVariable(pointer_root(LLVMGetOperand(call, 0)));
    LLVMValueRef text = format ? LLVMIsAConstantDataArray(LLVMGetInitializer(format)) : NULL;
    size_t length = 0;
    const char *letters = text && LLVMIsConstantString(text) ? LLVMGetAsString(text, &length) : "";
    unsigned wanted = 0;
    for (size_t i = 0; i + 1 < length; i++)
        if (letters[i] == '%')
            wanted += letters[++i] != '%';
    if (wanted >= LLVMGetNumArgOperands(call))
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(call),
                                    "this printf has more %% conversions than values"),
                       "Give it a value for each, and write %% for a percent sign.");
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

void validate_program(LLVMModuleRef module, GArray *findings)
{
    refuse_recursion(module, findings);
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len && findings->len == 0; i++) {
        LLVMValueRef at = all->pdata[i];
        check_runnable(at, findings);
        if (LLVMIsAAllocaInst(at))
            check_private_size(at, findings);
        if (g_str_equal(builtin_name(at), "printf"))
            check_printf(at, findings);
    }
}
