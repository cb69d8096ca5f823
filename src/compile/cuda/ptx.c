// Optimises a CUDA module, and writes it as PTX, which a card's driver compiles further.
#include "compile/analyses.h"
#include "compile/cuda/cuda.h"
#include "compile/ir.h"

#include <glob.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

// The warp calls need the first, and their reductions the second. A driver compiles PTX for any
// later card.
enum { OLDEST_CAPABILITY = 70, NEWEST_CAPABILITY = 80 };

static GMappedFile *libdevice; // or NULL

// The name of a function without a body whose symbol starts so, or NULL.
static const char *find_call(LLVMModuleRef module, const char *prefix)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
            g_str_has_prefix(value_name(function), prefix))
            return value_name(function) + strlen(prefix);
    return NULL;
}

void cuda_open_libdevice(void)
{
    glob_t paths = {0};
    glob("{{/usr/local/cuda*,/opt/cuda,/usr/lib/cuda}/nvvm,/usr/lib/nvidia-cuda-toolkit}"
         "/libdevice/libdevice.10.bc",
         GLOB_BRACE, NULL, &paths);
    libdevice = paths.gl_pathc ? g_mapped_file_new(paths.gl_pathv[0], FALSE, NULL) : NULL;
    globfree(&paths);
}

static void link_libdevice(LLVMModuleRef module)
{
    LLVMMemoryBufferRef bitcode = LLVMCreateMemoryBufferWithMemoryRange(
        g_mapped_file_get_contents(libdevice), g_mapped_file_get_length(libdevice), "", false);
    LLVMModuleRef library = NULL;
    if (LLVMGetBitcodeModuleInContext2(LLVMGetModuleContext(module), bitcode, &library))
        return;
    LLVMSetTarget(library, LLVMGetTarget(module));
    LLVMSetDataLayout(library, LLVMGetDataLayoutStr(module));
    for (LLVMValueRef function = LLVMGetFirstFunction(library); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            LLVMSetLinkage(function, LLVMLinkOnceODRLinkage); // so that only what is used is read
    LLVMLinkModules2(module, library);
}

// Overloads and a template's instances have one name, and keep their symbols.
static void name_kernels(LLVMModuleRef module)
{
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        char *name = is_kernel(function) ? kernel_name(function) : NULL;
        if (name)
            g_hash_table_insert(named, name, g_hash_table_contains(named, name) ? NULL : function);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, named);
    for (gpointer name = NULL, kernel = NULL; g_hash_table_iter_next(&each, &name, &kernel);)
        if (kernel && g_str_is_ascii(name))
            LLVMSetValueName2(kernel, name, strlen(name));
}

// Clang made each function for one card, and not to be optimised.
static void release_functions(LLVMModuleRef module)
{
    const LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        LLVMRemoveStringAttributeAtIndex(function, whole, "target-cpu", strlen("target-cpu"));
        LLVMRemoveStringAttributeAtIndex(function, whole, "target-features",
                                         strlen("target-features"));
        LLVMRemoveEnumAttributeAtIndex(function, whole, attribute_kind("noinline"));
        if (!LLVMIsDeclaration(function) && !is_kernel(function))
            LLVMSetLinkage(function, LLVMInternalLinkage);
    }
}

// A count of the width or more shifts everything out.
static LLVMValueRef clamped_shift(LLVMBuilderRef builder, LLVMValueRef shift)
{
    LLVMTypeRef type = LLVMTypeOf(shift);
    LLVMValueRef value = LLVMGetOperand(shift, 0), count = LLVMGetOperand(shift, 1);
    LLVMValueRef last = LLVMConstInt(type, LLVMGetIntTypeWidth(type) - 1, false);
    LLVMValueRef rest = opcode_of(shift) == LLVMAShr ? LLVMBuildAShr(builder, value, last, "")
                                                     : LLVMConstNull(type);
    return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntULE, count, last, ""),
                           LLVMBuildBinOp(builder, opcode_of(shift), value, count, ""), rest, "");
}

// The inspector shifts as the hardware does. The optimiser must not assume that a count is small.
static void clamp_shifts(LLVMModuleRef module)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    g_autoptr(GPtrArray) all = instructions_in(module);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (opcode_of(at) < LLVMShl || opcode_of(at) > LLVMAShr ||
            LLVMGetTypeKind(LLVMTypeOf(at)) != LLVMIntegerTypeKind)
            continue;
        LLVMPositionBuilderBefore(builder, at);
        LLVMReplaceAllUsesWith(at, clamped_shift(builder, at));
    }
    LLVMDisposeBuilder(builder);
}

static char *emit(LLVMModuleRef module, guint32 capability, GArray *findings)
{
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    const bool is_new = capability >= NEWEST_CAPABILITY;
    LLVMTargetMachineRef machine =
        LLVMCreateTargetMachine(LLVMGetTargetFromName("nvptx64"), LLVMGetTarget(module),
                                is_new ? "sm_80" : "sm_70", is_new ? "+ptx70" : "+ptx63",
                                LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    // The optimiser can give a loop two entries, and a barrier in such a loop hangs on a card.
    // The pass that mends such loops miscompiles a `switch`, so none may be left.
    LLVMErrorRef refusal = LLVMRunPasses(
        module, "default<O3>,function(lower-switch,fix-irreducible)", machine, options);
    LLVMDisposePassBuilderOptions(options);
    LLVMMemoryBufferRef ptx = NULL;
    char *failure = refusal ? LLVMGetErrorMessage(refusal) : NULL;
    if (refusal || LLVMVerifyModule(module, LLVMReturnStatusAction, &failure) ||
        LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &failure, &ptx))
        findings_add(findings, VERDICT_ERROR, 0, "LLVM could not write PTX: %s", failure);
    return ptx ? g_strndup(LLVMGetBufferStart(ptx), LLVMGetBufferSize(ptx)) : NULL;
}

char *cuda_ptx(const char *text, guint32 capability, GArray *findings)
{
    LLVMModuleRef module = cuda_parse(text, findings);
    if (!module)
        return NULL;
    name_kernels(module);
    LLVMStripModuleDebugInfo(module);
    clamp_shifts(module);
    if (libdevice && find_call(module, "__nv_"))
        link_libdevice(module);
    const guint32 needed =
        find_call(module, "llvm.nvvm.redux") ? NEWEST_CAPABILITY : OLDEST_CAPABILITY;
    if (capability < needed)
        findings_add(findings, VERDICT_UNSUPPORTED, 0,
                     "This kernel needs a card of compute capability %u.0 or later.", needed / 10);
    else if (find_call(module, "__nv_"))
        findings_add(findings, VERDICT_UNSUPPORTED, 0,
                     "On a card, %s needs libdevice from the CUDA toolkit, which was not found.",
                     find_call(module, "__nv_"));
    if (findings->len > 0)
        return NULL;
    release_functions(module);
    return emit(module, capability, findings);
}
