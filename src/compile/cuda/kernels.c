// Finds a CUDA module's kernels, and describes them.
#include "compile/analyses.h"
#include "compile/cuda/cuda.h"
#include "compile/ir.h"

#include <llvm-c/Comdat.h>
#include <string.h>

#define BOUND_ATTRIBUTE "nvvm.maxntid"

// Older releases of clang list a kernel and its bound in the module, and newer ones on the kernel.
static void read_annotations(LLVMModuleRef module)
{
    const char *const list = "nvvm.annotations";
    const unsigned count = LLVMGetNamedMetadataNumOperands(module, list);
    g_autofree LLVMValueRef *notes = g_new(LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(module, list, notes);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef function = LLVMIsAFunction(LLVMGetOperand(notes[i], 0));
        const char *key = LLVMGetMDString(LLVMGetOperand(notes[i], 1), &(unsigned){0});
        if (function && g_str_equal(key, "kernel"))
            LLVMSetFunctionCallConv(function, LLVMPTXKernelCallConv);
        if (!function || !g_str_equal(key, "maxntidx"))
            continue;
        g_autofree char *bound =
            g_strdup_printf("%llu", LLVMConstIntGetZExtValue(LLVMGetOperand(notes[i], 2)));
        LLVMAddTargetDependentFunctionAttr(function, BOUND_ATTRIBUTE, bound);
    }
}

void cuda_keep_kernels(LLVMModuleRef module)
{
    read_annotations(module);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        LLVMSetComdat(function, NULL);
        LLVMSetLinkage(function, is_kernel(function) ? LLVMExternalLinkage : LLVMInternalLinkage);
    }
    run_passes(module, "globaldce");
}

// "longlong2" is OpenCL's "long2".
static void describe_parameter(void *context, unsigned index, const SourceParameter *source)
{
    const Signature *signature = context;
    if (index >= signature->parameter_count)
        return;
    Parameter *parameter = (Parameter *)&signature->parameters[index];
    g_autoptr(GString) type = g_string_new(source->type);
    g_string_replace(type, "unsigned ", "u", 0);
    g_string_replace(type, "signed ", "", 0);
    g_string_replace(type, "long long", "long", 0);
    g_string_replace(type, "longlong", "long", 0);
    g_string_replace(type, "__half", "half", 0);
    g_snprintf(parameter->type, sizeof parameter->type, "%s%s", type->str,
               source->is_pointer ? "*" : "");
    g_snprintf(parameter->spelling, sizeof parameter->spelling, "%s %s%s", source->type,
               source->is_pointer ? "*" : "", source->name);
    g_strlcpy(parameter->name, source->name, sizeof parameter->name);
}

void cuda_describe_kernel(LLVMValueRef kernel, Signature *signature)
{
    const unsigned count = LLVMCountParams(kernel);
    Parameter *parameters = g_new0(Parameter, count);
    *signature = (Signature){parameters, count, .is_cuda = true};
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef type = value_parameter_type(kernel, i);
        const bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
        parameters[i] = (Parameter){.type = "?",
                                    .spelling = "?",
                                    .space = is_pointer ? PARAMETER_GLOBAL : PARAMETER_PRIVATE,
                                    .size = type_bytes(LLVMGetGlobalParent(kernel), type)};
    }
    analyse_parameters(kernel, describe_parameter, signature);
    LLVMAttributeRef bound =
        LLVMGetStringAttributeAtIndex(kernel, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                      BOUND_ATTRIBUTE, strlen(BOUND_ATTRIBUTE));
    signature->largest_group =
        bound ? g_ascii_strtoull(LLVMGetStringAttributeValue(bound, &(unsigned){0}), NULL, 10) : 0;
}
