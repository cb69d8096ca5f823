// Traces an access's pointer back to the parameters and variables that it may come from. Memory
// that a launch cannot write needs no check for races, and `restrict` pointers into different
// buffers need none for aliasing.
#include "inspector/lower/accesses.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    Builder *builder;
    Access *access;
    GHashTable *visited;
    guint64 always, sometimes; // the `restrict` pointers on the way
} Trace;

static guint64 restrict_bit(const Builder *builder, LLVMValueRef value)
{
    guint index = 0;
    return LLVMIsACallInst(value) && g_ptr_array_find(builder->kernel->restricts, value, &index)
               ? (guint64)1 << index
               : 0;
}

static void reach_root(Trace *trace, LLVMValueRef root, guint64 passed)
{
    Builder *builder = trace->builder;
    Access *access = trace->access;
    if (LLVMIsNull(root) || LLVMIsAFreezeInst(root))
        return;
    trace->always &= passed;
    trace->sometimes |= passed;
    if (LLVMIsAAllocaInst(root) || LLVMIsAGlobalVariable(root) ||
        g_hash_table_contains(builder->program->numbers, root)) {
        access->variables |= (guint64)1 << variable_number(builder, root) % 64;
    } else if (LLVMIsAArgument(root)) {
        for (unsigned i = 0; i < MIN(LLVMCountParams(builder->kernel->function), 64); i++)
            access->parameters |= (guint64)(LLVMGetParam(builder->kernel->function, i) == root)
                                  << i;
    } else {
        access->variables = trace->sometimes = G_MAXUINT64;
    }
}

static void trace_back(Trace *trace, LLVMValueRef pointer, guint64 passed)
{
    for (; derives_pointer(pointer); pointer = LLVMGetOperand(pointer, 0))
        passed |= restrict_bit(trace->builder, pointer);
    if (!LLVMIsAPHINode(pointer) && !LLVMIsASelectInst(pointer))
        reach_root(trace, pointer, passed);
    else if (g_hash_table_add(trace->visited, pointer))
        for (int i = LLVMIsASelectInst(pointer) != NULL; i < LLVMGetNumOperands(pointer); i++)
            trace_back(trace, LLVMGetOperand(pointer, (unsigned)i), passed);
}

// Each inlined call has a place of its own, which all of its instructions lead back to.
static bool is_within_call(LLVMValueRef site, LLVMValueRef marker)
{
    LLVMMetadataRef call = LLVMDILocationGetInlinedAt(LLVMInstructionGetDebugLoc(marker));
    LLVMMetadataRef place = site ? LLVMInstructionGetDebugLoc(site) : NULL;
    while (place && place != call)
        place = LLVMDILocationGetInlinedAt(place);
    return place == call;
}

Access *access_new(Builder *builder, AccessKind kind, LLVMValueRef pointer, guint64 size,
                   guint32 alignment)
{
    const Kernel *kernel = builder->kernel;
    Access *access = g_new(Access, 1);
    *access = (Access){kernel->accesses->len, kind, builder->site, pointer, (guint32)size,
                       MAX(alignment, 1)};
    g_ptr_array_add(kernel->accesses, access);
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    Trace trace = {builder, access, visited, .always = G_MAXUINT64};
    trace_back(&trace, pointer, 0);
    for (guint i = 0; i < kernel->restricts->len; i++) {
        const guint64 bit = (guint64)is_within_call(builder->site, kernel->restricts->pdata[i])
                            << i;
        access->through |= trace.always & trace.sometimes & bit;
        access->avoids |= ~trace.sometimes & bit;
    }
    return access;
}
