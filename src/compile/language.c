#include "compile/language.h"

#include "compile/analyses.h"
#include "compile/cuda/cuda.h"
#include "compile/opencl.h"
#include "compile/validate.h"
#include "run/names.h"
#include "run/vocabulary.h"

#include <string.h>

static const Language languages[] = {
    {"OpenCL C", opencl_translate, opencl_compile, opencl_describe_kernel},
    {"CUDA", cuda_translate, cuda_compile, cuda_describe_kernel, .lanes_progress = true,
     .atomics_acquire = true, .saturates = true, .waits_on_volatile = true, .uses_structs = true,
     .has_blocks = true},
};

const Language *language_of(guint32 version)
{
    return &languages[version == LANGUAGE_CUDA];
}

LLVMModuleRef language_compile(const char *text, const Request *request, GArray *findings)
{
    const Language *language = language_of(request->language);
    LLVMModuleRef module = language->compile(text, request, findings);
    if (module) {
        validate_module(language, module, findings);
        reword_findings(source_language_numbered(request->language), findings, 0);
    } else if (findings->len == 0) {
        findings_add(findings, VERDICT_ERROR, 0, "The compiler failed, and did not say why.");
    }
    return findings->len == 0 ? module : NULL;
}

bool is_kernel(LLVMValueRef function)
{
    const unsigned convention = LLVMGetFunctionCallConv(function);
    return !LLVMIsDeclaration(function) &&
           (convention == LLVMSPIRKERNELCallConv || convention == LLVMPTXKernelCallConv);
}

char *kernel_name(LLVMValueRef kernel)
{
    char *name = names_restore(analyse_source_name(kernel));
    name[strcspn(name, "<")] = '\0';
    return name;
}
