// Makes each loop round a barrier count its rounds, since work-items must reach a barrier in the
// same one. Unoptimised code keeps the source's order, so a loop is what a jump backwards spans.
#include "worker/inspector/state.h"

static bool jumps_to(LLVMValueRef instruction, LLVMBasicBlockRef block)
{
    for (unsigned i = 0;
         LLVMIsATerminatorInst(instruction) && i < LLVMGetNumSuccessors(instruction); i++)
        if (LLVMGetSuccessor(instruction, i) == block)
            return true;
    return false;
}

static LLVMValueRef add_counter(LLVMBuilderRef builder, const GPtrArray *all, guint head)
{
    LLVMValueRef first = all->pdata[head];
    LLVMTypeRef type = LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(first)));
    LLVMPositionBuilderBefore(builder, all->pdata[0]);
    LLVMValueRef counter = LLVMBuildAlloca(builder, type, "round");
    LLVMBuildStore(builder, LLVMConstNull(type), counter);
    for (guint i = 0; i < all->len; i++) {
        if (!jumps_to(all->pdata[i], LLVMGetInstructionParent(first)))
            continue;
        LLVMPositionBuilderBefore(builder, all->pdata[i]);
        LLVMValueRef next = i < head
                                ? LLVMConstNull(type)
                                : LLVMBuildAdd(builder, LLVMBuildLoad2(builder, type, counter, ""),
                                               LLVMConstInt(type, 1, false), "");
        LLVMBuildStore(builder, next, counter);
    }
    return counter;
}

static bool returns_without_barrier(LLVMBasicBlockRef from, LLVMBasicBlockRef head,
                                    GHashTable *visited)
{
    LLVMValueRef at = LLVMGetFirstInstruction(from);
    for (; !LLVMIsATerminatorInst(at); at = LLVMGetNextInstruction(at))
        if (is_barrier(builtin_name(at)))
            return false;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(at); i++) {
        LLVMBasicBlockRef next = LLVMGetSuccessor(at, i);
        if (next == head ||
            (g_hash_table_add(visited, next) && returns_without_barrier(next, head, visited)))
            return true;
    }
    return false;
}

// `head` is the index of a block's first instruction.
static void count_loop(LLVMBuilderRef builder, const GPtrArray *all, guint head)
{
    // Most loops have a barrier in every round, which keeps the work-items in step by itself.
    LLVMBasicBlockRef block = LLVMGetInstructionParent(all->pdata[head]);
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    if (!returns_without_barrier(block, block, visited))
        return;
    guint end = head;
    for (guint i = head; i < all->len; i++)
        if (jumps_to(all->pdata[i], block))
            end = i;
    LLVMValueRef counter = NULL;
    for (guint i = head; i < end; i++) {
        if (!is_barrier(builtin_name(all->pdata[i])))
            continue;
        counter = counter ? counter : add_counter(builder, all, head);
        LLVMPositionBuilderBefore(builder, all->pdata[i]);
        LLVMValueRef round = LLVMBuildLoad2(builder, LLVMGetAllocatedType(counter), counter, "");
        add_call_before(builder, all->pdata[i], ROUND_BUILTIN, &round, 1);
    }
}

// Whether a jump to this block comes from one that has not been passed yet.
static bool is_loop_head(LLVMBasicBlockRef block, GHashTable *passed)
{
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use))
        if (!g_hash_table_contains(passed, LLVMGetUser(use)))
            return true;
    return false;
}

void rounds_count(LLVMValueRef function, LLVMBuilderRef builder)
{
    g_autoptr(GPtrArray) all = instructions_of(function);
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    for (guint i = 1; i < all->len; i++) {
        if (!LLVMIsATerminatorInst(all->pdata[i - 1]))
            continue;
        g_hash_table_add(passed, all->pdata[i - 1]);
        if (is_loop_head(LLVMGetInstructionParent(all->pdata[i]), passed))
            count_loop(builder, all, i);
    }
}
