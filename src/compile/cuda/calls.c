// The inspector inlines every call, and CUDA allows two kinds that cannot be inlined as they stand.
// A call through a pointer becomes a choice among the functions that it could mean. A recursive
// function is copied for each level, down to a depth that keeps the inlined kernel small.
#include "compile/analyses.h"
#include "compile/cuda/cuda.h"
#include "compile/ir.h"

#include <llvm-c/DebugInfo.h>

enum { DEEPEST_RECURSION = 64, MOST_INSTRUCTIONS = 20000 };

static LLVMValueRef callee_of(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
}

static void set_callee(LLVMValueRef call, LLVMValueRef callee)
{
    LLVMSetOperand(call, LLVMGetNumArgOperands(call), callee);
}

// A function's address is its place among `targets`, counted from 1.
static LLVMValueRef address_of(LLVMContextRef context, guint index)
{
    LLVMValueRef number = LLVMConstInt(LLVMInt64TypeInContext(context), index + 1, false);
    return LLVMConstGEP2(LLVMInt8TypeInContext(context),
                         LLVMConstNull(LLVMPointerTypeInContext(context, 0)), &number, 1);
}

static void number_if_pointed_to(LLVMValueRef function, GPtrArray *targets)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    guint uses = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use), uses++)
        if (callee_of(LLVMGetUser(use)) == function &&
            use == LLVMGetOperandUse(LLVMGetUser(use), LLVMGetNumArgOperands(LLVMGetUser(use))))
            g_ptr_array_add(calls, LLVMGetUser(use));
    if (uses == calls->len || is_kernel(function))
        return;
    LLVMReplaceAllUsesWith(function,
                           address_of(LLVMGetTypeContext(LLVMTypeOf(function)), targets->len));
    for (guint i = 0; i < calls->len; i++)
        set_callee(calls->pdata[i], function);
    g_ptr_array_add(targets, function);
}

// Makes a function of this type, which calls what the pointer after its parameters points to.
static LLVMValueRef add_chooser(LLVMModuleRef module, LLVMTypeRef type, const GPtrArray *targets,
                                LLVMBuilderRef builder)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    const unsigned count = LLVMCountParamTypes(type);
    g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, count + 1);
    g_autofree LLVMValueRef *given = g_new(LLVMValueRef, count + 1);
    LLVMGetParamTypes(type, types);
    types[count] = LLVMPointerTypeInContext(context, 0);
    LLVMTypeRef result = LLVMGetReturnType(type);
    LLVMValueRef chooser =
        LLVMAddFunction(module, "chooser", LLVMFunctionType(result, types, count + 1, false));
    LLVMGetParams(chooser, given);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, chooser, ""));
    for (guint i = 0; i < targets->len; i++) {
        LLVMValueRef target = targets->pdata[i];
        if (LLVMIsDeclaration(target) || LLVMGlobalGetValueType(target) != type)
            continue;
        LLVMBasicBlockRef chosen = LLVMAppendBasicBlockInContext(context, chooser, ""),
                          other = LLVMAppendBasicBlockInContext(context, chooser, "");
        LLVMBuildCondBr(builder,
                        LLVMBuildICmp(builder, LLVMIntEQ, given[count], address_of(context, i), ""),
                        chosen, other);
        LLVMPositionBuilderAtEnd(builder, chosen);
        LLVMValueRef value = LLVMBuildCall2(builder, type, target, given, count, "");
        LLVMBuildRet(builder, LLVMGetTypeKind(result) == LLVMVoidTypeKind ? NULL : value);
        LLVMPositionBuilderAtEnd(builder, other);
    }
    add_marker(builder, NO_FUNCTION_MARKER, given[count]);
    LLVMBuildUnreachable(builder);
    return chooser;
}

static void call_by_choice(LLVMModuleRef module, LLVMValueRef call, const GPtrArray *targets,
                           LLVMBuilderRef builder)
{
    LLVMValueRef chooser = add_chooser(module, LLVMGetCalledFunctionType(call), targets, builder);
    const unsigned count = LLVMCountParams(chooser);
    g_autofree LLVMValueRef *operands = g_new(LLVMValueRef, count);
    for (unsigned i = 0; i + 1 < count; i++)
        operands[i] = LLVMGetOperand(call, i);
    operands[count - 1] = callee_of(call);
    LLVMPositionBuilderBefore(builder, call);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(call));
    LLVMReplaceAllUsesWith(call, LLVMBuildCall2(builder, LLVMGlobalGetValueType(chooser), chooser,
                                                operands, count, ""));
    LLVMInstructionEraseFromParent(call);
}

void cuda_resolve_pointers(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new(), all = instructions_in(module);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        number_if_pointed_to(function, targets);
    for (guint i = 0; i < all->len; i++)
        if (callee_of(all->pdata[i]) && !LLVMIsAFunction(callee_of(all->pdata[i])))
            call_by_choice(module, all->pdata[i], targets, builder);
}

static LLVMValueRef caller_at(LLVMUseRef use)
{
    LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
    return call ? LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)) : NULL;
}

static bool reaches(LLVMValueRef from, LLVMValueRef function, GHashTable *visited)
{
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef caller = caller_at(use);
        if (caller == from ||
            (caller && g_hash_table_add(visited, caller) && reaches(from, caller, visited)))
            return true;
    }
    return false;
}

// Adds each helper by which one recursive function calls another, since it needs levels too.
static void add_callers(GPtrArray *recursive)
{
    const guint count = recursive->len;
    for (guint i = 0; i < recursive->len; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(recursive->pdata[i]); use;
             use = LLVMGetNextUse(use)) {
            LLVMValueRef caller = caller_at(use);
            for (guint top = 0; caller && top < count; top++) {
                g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
                if (!g_ptr_array_find(recursive, caller, NULL) &&
                    reaches(recursive->pdata[top], caller, visited))
                    g_ptr_array_add(recursive, caller);
            }
        }
    }
}

// Its instructions once all is inlined. `sizes` has those that are known.
static gsize inlined_size(LLVMValueRef function, GHashTable *sizes)
{
    gsize size = GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, function));
    if (size)
        return size;
    g_autoptr(GPtrArray) all = instructions_of(function);
    for (guint i = 0; i < all->len; i++)
        size += 1 + (callee_of(all->pdata[i]) ? inlined_size(callee_of(all->pdata[i]), sizes) : 0);
    g_hash_table_insert(sizes, function, GSIZE_TO_POINTER(size));
    return size;
}

// In the copy, each recursive call goes to the level below. The lowest level has none, and stops.
static void redirect_calls(LLVMValueRef copy, const GPtrArray *recursive, const GPtrArray *below,
                           LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_of(copy);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef call = all->pdata[i];
        guint index = 0;
        if (!g_ptr_array_find((GPtrArray *)recursive, callee_of(call), &index))
            continue;
        if (below) {
            set_callee(call, below->pdata[index]);
            continue;
        }
        LLVMPositionBuilderBefore(builder, call);
        LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(call));
        add_marker(builder, TOO_DEEP_MARKER, LLVMConstNull(LLVMTypeOf(copy)));
        if (LLVMGetFirstUse(call))
            LLVMReplaceAllUsesWith(call, LLVMConstNull(LLVMTypeOf(call)));
        LLVMInstructionEraseFromParent(call);
    }
}

void cuda_unroll_recursion(LLVMModuleRef module, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) recursive = g_ptr_array_new(), level = NULL;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
        if (reaches(function, function, visited))
            g_ptr_array_add(recursive, function);
    }
    add_callers(recursive);
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    for (guint depth = 0; recursive->len > 0 && depth < DEEPEST_RECURSION; depth++) {
        g_autoptr(GPtrArray) above = g_ptr_array_new();
        gsize size = 0;
        for (guint i = 0; i < recursive->len; i++) {
            g_ptr_array_add(above, clone_function(recursive->pdata[i]));
            redirect_calls(above->pdata[i], recursive, level, builder);
            size = MAX(size, inlined_size(above->pdata[i], sizes));
        }
        if (level && size > MOST_INSTRUCTIONS)
            break;
        g_clear_pointer(&level, g_ptr_array_unref);
        level = g_steal_pointer(&above);
    }
    for (guint i = 0; i < recursive->len; i++)
        LLVMReplaceAllUsesWith(recursive->pdata[i], level->pdata[i]);
}
