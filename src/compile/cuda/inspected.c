// Makes a CUDA module speak the inspector's terms, which are OpenCL C's built-ins.
#include "compile/analyses.h"
#include "compile/cuda/cuda.h"
#include "compile/ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#define PRIMITIVE "__gq_"

// nvcc reads `k << <1, 1 >> >()`, which some editors make of a launch, and `extern "C"__global__`.
char *cuda_translate(const char *source, guint32 version G_GNUC_UNUSED,
                     GArray *findings G_GNUC_UNUSED)
{
    g_autoptr(GRegex) launch = g_regex_new(
        "(?<!operator)< *< *<([^;{}\"]{1,500}?)> *> *>(?=\\s*\\()", G_REGEX_RAW, 0, NULL);
    g_autofree char *joined = g_regex_replace(launch, source, -1, 0, "<<<\\1>>>", 0, NULL);
    // Clang takes only C's spelling of alignas after a qualifier.
    g_autoptr(GRegex) alignment = g_regex_new(
        "\\b(__(?:shared|constant|device|managed)__\\s+)alignas\\b", G_REGEX_RAW, 0, NULL);
    g_autofree char *aligned =
        g_regex_replace(alignment, joined ? joined : source, -1, 0, "\\1_Alignas", 0, NULL);
    GString *text = g_string_new(aligned ? aligned : source);
    g_string_replace(text, "extern \"C\"__", "extern \"C\" __", 0);
    return g_string_free(text, FALSE);
}

// "_Z8__gq_expf", which has a body, gives way to "_Z3expf", which has none.
static void replace_primitive(LLVMModuleRef module, LLVMValueRef function)
{
    const char *symbol = value_name(function);
    char *name = NULL;
    const guint64 length =
        g_str_has_prefix(symbol, "_Z") ? g_ascii_strtoull(symbol + 2, &name, 10) : 0;
    if (length <= strlen(PRIMITIVE) || !g_str_has_prefix(name, PRIMITIVE))
        return;
    g_autofree char *builtin =
        g_strdup_printf("_Z%lu%s", length - strlen(PRIMITIVE), name + strlen(PRIMITIVE));
    LLVMReplaceAllUsesWith(function,
                           LLVMAddFunction(module, builtin, LLVMGlobalGetValueType(function)));
}

// Clang stores the values in a struct, and passes that to vprintf.
static void restore_printf(LLVMValueRef call, LLVMBuilderRef builder)
{
    LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetCalledValue(call));
    LLVMValueRef format = LLVMGetOperand(call, 0),
                 values = LLVMIsAAllocaInst(LLVMGetOperand(call, 1));
    LLVMTypeRef packed = values ? LLVMGetAllocatedType(values) : NULL;
    const unsigned count = packed && LLVMGetTypeKind(packed) == LLVMStructTypeKind
                               ? LLVMCountStructElementTypes(packed)
                               : 0;
    g_autofree LLVMValueRef *arguments = g_new(LLVMValueRef, count + 1);
    arguments[0] = format;
    LLVMPositionBuilderBefore(builder, call);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(call));
    for (unsigned i = 0; i < count; i++)
        arguments[i + 1] = LLVMBuildLoad2(builder, LLVMStructGetTypeAtIndex(packed, i),
                                          LLVMBuildStructGEP2(builder, packed, values, i, ""), "");
    LLVMTypeRef text = LLVMTypeOf(format),
                type = LLVMFunctionType(LLVMTypeOf(call), &text, 1, true);
    LLVMValueRef print = LLVMGetNamedFunction(module, "printf");
    print = print ? print : LLVMAddFunction(module, "printf", type);
    LLVMReplaceAllUsesWith(call, LLVMBuildCall2(builder, type, print, arguments, count + 1, ""));
    LLVMInstructionEraseFromParent(call);
}

LLVMModuleRef cuda_compile(const char *text, const Request *request G_GNUC_UNUSED, GArray *findings)
{
    LLVMModuleRef module = cuda_parse(text, findings);
    if (!module)
        return NULL;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (!cuda_is_library(function))
            continue;
        replace_primitive(module, function);
        // Once inlined, it then has the line of its call.
        strip_debug_info(function);
    }
    run_passes(module, "globaldce");
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (g_str_equal(builtin_name(at), "vprintf") && LLVMGetNumArgOperands(at) == 2)
            restore_printf(at, builder);
    }
    cuda_resolve_pointers(module, builder);
    cuda_unroll_recursion(module, builder);
    run_passes(module, "globaldce");
    LLVMDisposeBuilder(builder);
    return module;
}
