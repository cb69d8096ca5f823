#include "compile/language.h"

#include "compile/opencl.h"
#include "compile/validate.h"

static const Language languages[] = {
    {"OpenCL C", opencl_translate, opencl_compile, opencl_describe_kernel},
};

const Language *language_of(guint32 version G_GNUC_UNUSED)
{
    return &languages[0];
}

LLVMModuleRef language_compile(const char *text, const Request *request, GArray *findings)
{
    const Language *language = language_of(request->language);
    LLVMModuleRef module = language->compile(text, request, findings);
    if (module)
        validate_module(language, module, findings);
    else if (findings->len == 0)
        findings_add(findings, VERDICT_ERROR, 0, "The compiler failed, and did not say why.");
    return findings->len == 0 ? module : NULL;
}

bool is_kernel(LLVMValueRef function)
{
    const unsigned convention = LLVMGetFunctionCallConv(function);
    return !LLVMIsDeclaration(function) &&
           (convention == LLVMSPIRKERNELCallConv || convention == LLVMPTXKernelCallConv);
}
