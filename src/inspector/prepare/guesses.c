// Finds the plain reads that may safely race with atomics, because an atomic has the last word:
// the first read of a compare-and-swap loop, or the test in `if (x > *best) atomic_max(best, x)`.
#include "inspector/prepare/atomic.h"
#include "inspector/prepare/prepare.h"

// Where a read's value goes.
typedef struct {
    LLVMValueRef address;
    GHashTable *visited;
    bool is_verified; // a compare-and-swap succeeds only if it was right
    bool escapes;     // it does more than steer branches
} Flow;

// Skipping one of these because of a stale value does no harm: it would have changed nothing.
static bool is_idempotent(const Atomic *atomic)
{
    const AtomicOperation operation = atomic->operation;
    return operation == ATOMIC_MAX || operation == ATOMIC_MIN || operation == ATOMIC_OR ||
           operation == ATOMIC_AND ||
           (operation == ATOMIC_EXCHANGE && LLVMIsConstant(atomic->value));
}

static bool rechecks(const Atomic *atomic, LLVMValueRef address)
{
    // A loop that probes or follows links reads one element, and may then swap another.
    if (atomic->operation == ATOMIC_SWAP)
        return pointer_root(atomic->pointer) == pointer_root(address);
    return is_idempotent(atomic) && same_expression(atomic->pointer, address);
}

static Atomic next_recheck(LLVMValueRef at, LLVMValueRef address, GHashTable *visited)
{
    for (; !LLVMIsATerminatorInst(at); at = LLVMGetNextInstruction(at)) {
        const Atomic atomic = atomic_of(at);
        if (is_collective(at) || rechecks(&atomic, address))
            return atomic;
    }
    Atomic found = {0};
    for (unsigned i = 0; i < LLVMGetNumSuccessors(at) && !found.operation; i++) {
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
        const Atomic atomic = atomic_of(user);
        if (atomic.expected == value)
            flow->is_verified = true;
        else if (atomic.operation)
            flow->escapes |= atomic.operation == ATOMIC_SWAP || !rechecks(&atomic, flow->address);
        else if (LLVMIsAStoreInst(user))
            follow_into(flow, accessed_pointer(user));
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
    Flow flow = {.address = accessed_pointer(load), .visited = visited};
    const Atomic atomic = next_recheck(load, flow.address, visited);
    if (!atomic.operation)
        return false;
    // A cell that is claimed from a fixed "empty" value never changes again.
    if (atomic.expected && LLVMIsConstant(atomic.expected))
        return true;
    follow(&flow, load);
    return flow.is_verified || !flow.escapes;
}

bool guess_tag(LLVMValueRef load)
{
    const bool guesses = !LLVMIsAAllocaInst(pointer_root(accessed_pointer(load))) && is_guess(load);
    if (guesses)
        tag_set(load, GUESS_TAG, 1);
    return guesses;
}
