// From a CUDA source to the IR of its kernels.
#include "base/install.h"
#include "compile/analyses.h"
#include "compile/cuda/cuda.h"
#include "compile/cuda/headers.h"
#include "compile/ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#define PRELUDE_PATH (CUDA_FOLDER "/prelude.pch")

// They stay mapped for as long as the process lasts.
static GMappedFile *headers, *preludes[PRELUDE_COUNT];

static GMappedFile *map_helper(const char *name)
{
    g_autofree char *path = install_helper(name);
    return g_mapped_file_new(path, FALSE, NULL);
}

void cuda_open_headers(void)
{
    headers = map_helper(CUDA_HEADERS_FILE);
    for (Prelude prelude = 0; prelude < PRELUDE_COUNT; prelude++)
        preludes[prelude] = map_helper(cuda_prelude_files[prelude]);
}

static GArray *files_for(const char *text, Prelude prelude)
{
    const ClangFile first[] = {{"/submission.cu", text},
                               {PRELUDE_PATH, g_mapped_file_get_contents(preludes[prelude]),
                                g_mapped_file_get_length(preludes[prelude])}};
    GArray *files = g_array_new(FALSE, FALSE, sizeof(ClangFile));
    g_array_append_vals(files, first, G_N_ELEMENTS(first));
    const char *at = g_mapped_file_get_contents(headers);
    for (const char *end = at + g_mapped_file_get_length(headers); at < end;) {
        ClangFile file = {at};
        char *size_end = NULL;
        file.size = g_ascii_strtoull(at + strlen(at) + 1, &size_end, 10);
        file.text = size_end + 1;
        g_array_append_val(files, file);
        at = file.text + file.size + 1;
    }
    return files;
}

static LLVMModuleRef compile_with(const char *text, Prelude prelude, GArray *findings)
{
    static const char *const more[] = {"-include-pch", PRELUDE_PATH, "-fno-validate-pch",
                                       "-debug-info-kind=limited", NULL};
    g_auto(GStrv) arguments = cuda_arguments(CUDA_FOLDER, more);
    g_autoptr(GArray) files = files_for(text, prelude);
    Diagnostics diagnostics = {cuda_advice, findings};
    const ClangJob job = {(const char *const *)arguments,
                          &g_array_index(files, ClangFile, 0),
                          files->len,
                          .on_diagnostic = cuda_add_diagnostic,
                          .context = &diagnostics,
                          .library = CUDA_FOLDER};
    return clang_compile(&job, LLVMContextCreate());
}

// The larger prelude declares names that the source may not have asked for, and may use as its own.
// So an error that they could have caused is checked with just the headers that it includes.
static LLVMModuleRef compile(const char *text, GArray *findings)
{
    g_autofree char *includes = g_strdup_printf("include\\s*<(%s)>", cuda_library_headers);
    if (!g_regex_match_simple(includes, text, G_REGEX_RAW, 0))
        return compile_with(text, PRELUDE_CORE, findings);
    LLVMModuleRef module = compile_with(text, PRELUDE_LIBRARY, findings);
    if (findings->len == 0 || g_regex_match_simple("^use of undeclared|^expected ';' after expr",
                                                   findings_first(findings)->message, 0, 0))
        return module;
    return compile_with(text, PRELUDE_CORE, g_array_set_size(findings, 0));
}

bool cuda_is_library(LLVMValueRef function)
{
    LLVMMetadataRef scope = LLVMGetSubprogram(function);
    unsigned length = 0;
    const char *path = scope ? LLVMDIFileGetFilename(LLVMDIScopeGetFile(scope), &length) : "";
    return length > 0 && g_str_has_prefix(path, CUDA_FOLDER);
}

static void refuse_bodiless(LLVMValueRef function, GArray *findings)
{
    static const struct {
        const char *symbols, *what, *advice;
    } missing[] = {
        {"^(malloc|free|_Zn[wa].*)$", "memory cannot be allocated in a kernel here",
         "Use an array of a fixed size, shared memory, or a buffer that the exercise passes."},
        {"^clock(64)?$", "clock() is not supported, since no two runs would agree",
         "Remove it. `gpuquiz bench` times a kernel."}};
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(function));
    for (size_t i = 0; i < G_N_ELEMENTS(missing); i++) {
        if (!g_regex_match_simple(missing[i].symbols, value_name(function), 0, 0))
            continue;
        finding_advise(
            findings_add(findings, VERDICT_BUILD_ERROR, line_of(user), "%s", missing[i].what),
            missing[i].advice);
        return;
    }
    g_autofree char *name = demangled_name(function);
    finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(user),
                                "'%s' is declared but never defined", name),
                   "Write its body in this file.");
}

// A name that the source cannot mean anything else by. The inspector knows only some of them.
static bool is_intrinsic(const char *symbol)
{
    return g_str_has_prefix(symbol, "llvm.") || g_str_has_prefix(symbol, "__nv_") ||
           g_str_has_prefix(symbol, "__cxa_") || g_str_equal(symbol, "vprintf");
}

static void refuse_assembly(LLVMValueRef function, GArray *findings)
{
    g_autoptr(GPtrArray) all = instructions_of(function);
    for (guint i = 0; i < all->len && findings->len == 0; i++)
        if (LLVMIsACallInst(all->pdata[i]) && LLVMIsAInlineAsm(LLVMGetCalledValue(all->pdata[i])))
            finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, line_of(all->pdata[i]),
                                        "inline PTX is not supported"),
                           INLINE_PTX_ADVICE);
}

// nvcc converts a float to a char or a short by way of an int, so only the int saturates.
static void widen_conversions(LLVMModuleRef module)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    LLVMTypeRef wide = LLVMInt32TypeInContext(LLVMGetModuleContext(module));
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if ((!LLVMIsAFPToSIInst(at) && !LLVMIsAFPToUIInst(at)) ||
            LLVMGetTypeKind(LLVMTypeOf(at)) != LLVMIntegerTypeKind ||
            LLVMGetIntTypeWidth(LLVMTypeOf(at)) >= LLVMGetIntTypeWidth(wide))
            continue;
        LLVMPositionBuilderBefore(builder, at);
        LLVMValueRef whole = LLVMBuildCast(builder, opcode_of(at), LLVMGetOperand(at, 0), wide, "");
        LLVMReplaceAllUsesWith(at, LLVMBuildTrunc(builder, whole, LLVMTypeOf(at), ""));
        LLVMInstructionEraseFromParent(at);
    }
    LLVMDisposeBuilder(builder);
}

LLVMModuleRef cuda_parse(const char *text, GArray *findings)
{
    if (!headers || !preludes[PRELUDE_CORE] || !preludes[PRELUDE_LIBRARY]) {
        finding_advise(
            findings_add(findings, VERDICT_ERROR, 0, "The headers for CUDA are missing."),
            "Install gpuquiz again.");
        return NULL;
    }
    LLVMModuleRef module = compile(text, findings);
    if (!module)
        return NULL;
    LLVMSetModuleInlineAsm2(module, "", 0); // it could only be the host's
    cuda_keep_kernels(module);
    widen_conversions(module);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function && findings->len == 0;
         function = LLVMGetNextFunction(function)) {
        if (!LLVMIsDeclaration(function) && !cuda_is_library(function))
            refuse_assembly(function, findings);
        if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
            !is_intrinsic(value_name(function)))
            refuse_bodiless(function, findings);
    }
    return findings->len == 0 ? module : NULL;
}
