// Finds the plain reads that may safely race with atomics, because an atomic has the last word:
// the first read of a compare-and-swap loop, or the test in `if (x > *best) atomic_max(best, x)`.
#include "worker/inspector/state.h"

#include <string.h>

#define GUESS_MARK "gpuquiz.guess"

// Where a read's value goes.
typedef struct {
    LLVMValueRef address;
    GHashTable *visited;
    bool is_verified; // a compare-and-swap succeeds only if it was right
    bool escapes;     // it does more than steer branches
} Flow;

static bool swaps(LLVMValueRef instruction)
{
    return is_atomic_ending(instruction, "_cmpxchg");
}

// Skipping one of these because of a stale value does no harm: it would have changed nothing.
static bool is_idempotent(LLVMValueRef at)
{
    return is_atomic_ending(at, "_max") || is_atomic_ending(at, "_min") ||
           is_atomic_ending(at, "_or") || is_atomic_ending(at, "_and") ||
           (is_atomic_ending(at, "_xchg") && LLVMIsConstant(LLVMGetOperand(at, 1)));
}

static bool rechecks(LLVMValueRef instruction, LLVMValueRef address)
{
    // A loop that probes or follows links reads one element, and may then swap another.
    if (swaps(instruction))
        return pointer_root(LLVMGetOperand(instruction, 0)) == pointer_root(address);
    return is_idempotent(instruction) && same_expression(LLVMGetOperand(instruction, 0), address);
}

static LLVMValueRef next_recheck(LLVMValueRef at, LLVMValueRef address, GHashTable *visited)
{
    for (; !LLVMIsATerminatorInst(at); at = LLVMGetNextInstruction(at)) {
        if (is_barrier(builtin_name(at)))
            return NULL;
        if (rechecks(at, address))
            return at;
    }
    LLVMValueRef found = NULL;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(at) && !found; i++) {
        LLVMBasicBlockRef next = LLVMGetSuccessor(at, i);
        if (g_hash_table_add(visited, next))
            found = next_recheck(LLVMGetFirstInstruction(next), address, visited);
    }
    return found;
}

static void follow(Flow *flow, LLVMValueRef value);

// A private variable that holds the value stands for it from then on.
static void follow_into(Flow *flow, LLVMValueRef pointer)
{
    if (LLVMIsAAllocaInst(pointer_root(pointer)))
        follow(flow, pointer_root(pointer));
    else
        flow->escapes = true;
}

static void follow(Flow *flow, LLVMValueRef value)
{
    if (!g_hash_table_add(flow->visited, value))
        return;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        const char *name = builtin_name(user);
        if (swaps(user) && LLVMGetOperand(user, 1) == value)
            flow->is_verified = true;
        else if (is_atomic(name))
            flow->escapes |= swaps(user) || !rechecks(user, flow->address);
        else if (LLVMIsAStoreInst(user))
            follow_into(flow, LLVMGetOperand(user, 1));
        else if (g_str_has_prefix(name, "llvm.mem"))
            follow_into(flow, LLVMGetOperand(user, 0));
        else if (g_str_has_prefix(name, "vstore") || g_str_has_prefix(name, "write_image"))
            flow->escapes = true;
        else
            follow(flow, user);
    }
}

static bool is_guess(LLVMValueRef load)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    Flow flow = {.address = LLVMGetOperand(load, 0), .visited = visited};
    LLVMValueRef atomic = next_recheck(load, flow.address, visited);
    if (!atomic)
        return false;
    // A cell that is claimed from a fixed "empty" value never changes again.
    if (swaps(atomic) && LLVMIsConstant(LLVMGetOperand(atomic, 1)))
        return true;
    follow(&flow, load);
    return flow.is_verified || !flow.escapes;
}

static unsigned guess_kind(LLVMValueRef value)
{
    return LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(value)), GUESS_MARK,
                                    strlen(GUESS_MARK));
}

bool guess_mark(LLVMValueRef load)
{
    if (space_of(LLVMGetOperand(load, 0)) == SPACE_PRIVATE || !is_guess(load))
        return false;
    LLVMSetMetadata(load, guess_kind(load),
                    LLVMMDNodeInContext(LLVMGetTypeContext(LLVMTypeOf(load)), NULL, 0));
    return true;
}

bool is_guess_for_atomic(LLVMValueRef instruction)
{
    return LLVMGetMetadata(instruction, guess_kind(instruction)) != NULL;
}
