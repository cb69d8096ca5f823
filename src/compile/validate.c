#include "compile/validate.h"

#include "compile/ir.h"

#include <string.h>

static void check_private_size(LLVMValueRef variable, GArray *findings)
{
    // What NVIDIA's cards allow.
    enum { PRIVATE_MEMORY_LIMIT = 512 * 1024 };
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(variable)));
    const guint64 size = type_bytes(module, LLVMGetAllocatedType(variable));
    if (size <= PRIVATE_MEMORY_LIMIT)
        return;
    g_autofree char *name = variable_name(variable);
    finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                "'%s' takes %lu bytes for each work-item, and GPUs allow %d", name,
                                size, PRIVATE_MEMORY_LIMIT),
                   "Work on the buffer itself, or on a small part of it at a time.");
}

void refuse_undefined_call(LLVMValueRef call, GArray *findings)
{
    const char *name = builtin_name(call);
    if (g_regex_match_simple("sub_group|^(amd|arm|intel)_|^dot_(acc|4x8)|^bit(field)?_", name, 0,
                             0))
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(call),
                                    "'%s' belongs to an extension that many devices lack", name),
                       "Votes and shuffles that work everywhere are in \"warp.h\".");
    else if (g_regex_match_simple("pipe|enqueue|ndrange|_queue|_event$|_event_|^__|\\.", name, 0,
                                  0))
        findings_add(findings, VERDICT_UNSUPPORTED, line_of(call), "The inspector cannot run '%s'.",
                     name);
    else
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(call),
                                    "'%s' is declared but never defined", name),
                       "Write its body in this file.");
}

// Built-ins are mangled or have reserved names. A device refuses any other, even if it is not run.
static bool lacks_body(LLVMValueRef at)
{
    const char *symbol = callee_name(at);
    return *builtin_name(at) && *symbol != '_' && !strchr(symbol, '.') &&
           !g_str_has_suffix(symbol, "printf") && !g_str_has_prefix(symbol, "warp_");
}

static void check_printf(LLVMValueRef call, GArray *findings)
{
    const char *letters = constant_text(LLVMGetOperand(call, 0));
    const size_t length = letters ? strlen(letters) : 0;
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

static void refuse_recursion(const Language *language, LLVMModuleRef module, GArray *findings)
{
    g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function && findings->len == 0;
         function = LLVMGetNextFunction(function)) {
        LLVMValueRef call = find_recursion(function, states);
        if (call)
            finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(call),
                                        "this call is recursive, which %s does not allow",
                                        language->name),
                           "Write it as a loop.");
    }
}

void validate_module(const Language *language, LLVMModuleRef module, GArray *findings)
{
    refuse_recursion(language, module, findings);
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len && findings->len == 0; i++) {
        LLVMValueRef at = all->pdata[i];
        if (lacks_body(at))
            refuse_undefined_call(at, findings);
        if (LLVMIsAAllocaInst(at))
            check_private_size(at, findings);
        if (g_str_equal(builtin_name(at), "printf"))
            check_printf(at, findings);
    }
}
