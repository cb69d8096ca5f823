#include "compile/opencl.h"

#include "compile/ir.h"
#include "compile/portable.h"
#include "run/names.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// What `#include "warp.h"` gives. The calls stay names in the translated text, and the pragma asks
// each tool to put its own version of them before it.
static const char warp_header[] = "#pragma once\n"
                                  "#pragma gpuquiz warps\n"
                                  "#define WARP_FULL 0xffffffffu\n";

// The inspector's version has no bodies, since it carries out the calls itself.
static const char warp_calls[] =
    "#define WARP_BEGIN (void)0\n"
    "uint warp_lane(void), warp_active(void), warp_ballot(uint mask, int predicate);\n"
    "int warp_any(uint mask, int predicate), warp_all(uint mask, int predicate);\n"
    "void warp_sync(uint mask);\n"
    "#define GQ_CALLS(T) uint __attribute__((overloadable)) warp_match(uint mask, T value); \\\n"
    "  T __attribute__((overloadable)) warp_shuffle(uint mask, T value, uint lane), \\\n"
    "    warp_shuffle_up(uint mask, T value, uint delta), \\\n"
    "    warp_shuffle_down(uint mask, T value, uint delta), \\\n"
    "    warp_shuffle_xor(uint mask, T value, uint bits);\n"
    "GQ_CALLS(int) GQ_CALLS(uint) GQ_CALLS(float)\n"
    "GQ_CALLS(long) GQ_CALLS(ulong) GQ_CALLS(double)\n";

char *opencl_translate(const char *source, guint32 version, GArray *findings)
{
    static const char *const arguments[] = {
        "-xc", "-std=c11", "-undef", "-nostdsysteminc", "-nobuiltininc", "-I/", NULL};
    g_autofree char *macros = opencl_macros(version);
    g_autofree char *input = g_strconcat(macros, source, "\n", NULL);
    const ClangFile files[] = {{"/" SOURCE_NAME, input}, {"/warp.h", warp_header}};
    Diagnostics diagnostics = {opencl_advice, findings};
    const ClangJob job = {arguments, files,           G_N_ELEMENTS(files),
                          false,     diagnostics_add, &diagnostics};
    return portable_source(&job, findings);
}

// Whether the text declares a function, at `after_name`, that would hide a built-in that it needs.
static bool hides_builtin(const char *text, const char *after_name, GMappedFile *header)
{
    const char *start = after_name;
    while (start > text && !g_ascii_isspace(start[-1]))
        start--;
    g_autofree char *name = g_strndup(start, (gsize)(after_name - start));
    g_autofree char *declared = g_strconcat(" ", name, "(", NULL),
                    *called = g_strconcat(" ", name, " (", NULL);
    // A kernel may be called `dot`, as long as it is not called.
    const bool is_lone_kernel =
        start >= text + 5 && g_str_has_prefix(start - 5, "void ") && !strstr(after_name, called);
    return g_ascii_islower(*name) && !is_lone_kernel &&
           memmem(g_mapped_file_get_contents(header), g_mapped_file_get_length(header), declared,
                  strlen(declared));
}

// Clang can declare each built-in when it is first used, which is twenty times as fast as reading
// its header. But a function of the same name then hides it, where devices overload it or refuse.
static bool needs_whole_header(const char *text)
{
    g_autoptr(GMappedFile) header =
        g_mapped_file_new(CLANG_RESOURCES "/include/opencl-c.h", FALSE, NULL);
    int depth = 0;
    for (const char *at = text; header && *at; at++) {
        if (depth == 0 && at[0] == ' ' && at[1] == '(' && hides_builtin(text, at, header))
            return true;
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
    }
    return false;
}

// From release 21 on, clang compiles a kernel as a stub that calls its body. The body is made the
// kernel again, so that its lines do not look like a helper's.
static void drop_stubs(LLVMModuleRef module)
{
    for (LLVMValueRef stub = LLVMGetFirstFunction(module), next = NULL; stub; stub = next) {
        next = LLVMGetNextFunction(stub);
        g_autofree char *name = g_strconcat("__clang_ocl_kern_imp_", value_name(stub), NULL);
        LLVMValueRef body = is_kernel(stub) ? LLVMGetNamedFunction(module, name) : NULL;
        if (!body)
            continue;
        LLVMMetadataRef description = LLVMGetSubprogram(body);
        size_t count = 0;
        LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(stub, &count);
        for (unsigned i = 0; i < count; i++)
            LLVMGlobalSetMetadata(body, LLVMValueMetadataEntriesGetKind(entries, i),
                                  LLVMValueMetadataEntriesGetMetadata(entries, i));
        LLVMDisposeValueMetadataEntries(entries);
        LLVMSetSubprogram(body, description);
        LLVMSetFunctionCallConv(body, LLVMSPIRKERNELCallConv);
        LLVMReplaceAllUsesWith(stub, body);
        LLVMDeleteFunction(stub);
    }
}

LLVMModuleRef opencl_compile(const char *text, const Request *request, GArray *findings)
{
    const guint32 version = request->language;
    g_autofree char *standard =
        g_strdup_printf("-cl-std=CL%u.%u", version / 100, version / 10 % 10);
    g_autoptr(GString) extensions = g_string_new(NULL);
    g_string_printf(extensions, "-cl-ext=-all %s %s", opencl_extensions, opencl_features);
    g_string_replace(extensions, " ", ",+", 0);
    const char *const arguments[] = {
        "-xcl", "-triple", "spir64-unknown-unknown", standard, extensions->str,
        "-finclude-default-header", needs_whole_header(text) ? "-w" : "-fdeclare-opencl-builtins",
        "-cl-kernel-arg-info", "-resource-dir", CLANG_RESOURCES, "-internal-isystem",
        (CLANG_RESOURCES "/include"), "-nostdsysteminc", "-O0", "-disable-O0-optnone",
        "-disable-llvm-passes", "-disable-llvm-verifier", "-debug-info-kind=limited",
        "-disable-free", "-ferror-limit", "8",
        // Newer releases of clang refuse these, and the compilers of most devices do not.
        "-Wno-int-conversion", "-Wno-implicit-int", "-Wno-incompatible-pointer-types", NULL};
    g_autofree char *input = g_strconcat(request->warps ? warp_calls : "", text, NULL);
    Diagnostics diagnostics = {opencl_advice, findings};
    const ClangJob job = {
        arguments, &(ClangFile){"/" SOURCE_NAME, input}, 1, true, diagnostics_add, &diagnostics};
    LLVMModuleRef module = clang_compile(&job, LLVMContextCreate());
    if (module)
        drop_stubs(module);
    return module;
}

// Operand `index` of the kernel's metadata of this name, or NULL.
static LLVMValueRef kernel_fact(LLVMValueRef kernel, const char *name, unsigned index)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(kernel));
    const unsigned kind = LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(kernel, &count);
    LLVMValueRef fact = NULL;
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == kind)
            fact = LLVMGetOperand(
                LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i)),
                index);
    LLVMDisposeValueMetadataEntries(entries);
    return fact;
}

static const char *kernel_text(LLVMValueRef kernel, const char *name, unsigned index)
{
    unsigned length = 0;
    const char *text = LLVMGetMDString(kernel_fact(kernel, name, index), &length);
    return length ? text : "";
}

void opencl_describe_kernel(LLVMValueRef kernel, Signature *signature)
{
    const unsigned count = LLVMCountParams(kernel);
    Parameter *parameters = g_new0(Parameter, count);
    *signature = (Signature){parameters, count};
    for (unsigned i = 0; i < count; i++) {
        Parameter *parameter = &parameters[i];
        g_strlcpy(parameter->name, kernel_text(kernel, "kernel_arg_name", i),
                  sizeof parameter->name);
        g_strlcpy(parameter->type, kernel_text(kernel, "kernel_arg_type", i),
                  sizeof parameter->type);
        // ParameterSpace is numbered as SPIR numbers its address spaces.
        parameter->space = (ParameterSpace)LLVMConstIntGetZExtValue(
            kernel_fact(kernel, "kernel_arg_addr_space", i));
        if (LLVMGetTypeKind(value_parameter_type(kernel, i)) != LLVMTargetExtTypeKind &&
            parameter->space == PARAMETER_PRIVATE)
            parameter->size =
                type_bytes(LLVMGetGlobalParent(kernel), value_parameter_type(kernel, i));
    }
    for (unsigned i = 0; i < 3; i++) {
        LLVMValueRef size = kernel_fact(kernel, "reqd_work_group_size", i);
        signature->required_group[i] = size ? LLVMConstIntGetZExtValue(size) : 0;
    }
}
