// In CUDA, a thread may wait for another by reading a flag until it changes, with a volatile load
// or an atomic. A card makes the volatile accesses to that flag as it makes relaxed atomics, so
// here they become such. Every other volatile access stays plain: volatile does not make the lanes
// of a warp keep step, and such code has races.
#include "compile/analyses.h"
#include "inspector/prepare/atomic.h"
#include "inspector/prepare/prepare.h"

static void note_loop(void *loops, const BlockPlace *place)
{
    g_hash_table_insert(loops, place->block, place->loop);
}

static gpointer loop_of(GHashTable *loops, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) ? g_hash_table_lookup(loops, LLVMGetInstructionParent(value))
                                     : NULL;
}

static bool is_same_each_round(GHashTable *loops, gconstpointer loop, LLVMValueRef value,
                               unsigned depth)
{
    if (loop_of(loops, value) != loop)
        return true;
    bool is_same = depth > 0 && !LLVMIsAPHINode(value) && !LLVMIsALoadInst(value);
    for (int i = 0; is_same && i < LLVMGetNumOperands(value); i++)
        is_same = is_same_each_round(loops, loop, LLVMGetOperand(value, (unsigned)i), depth - 1);
    return is_same;
}

static bool is_volatile_number(LLVMValueRef at)
{
    if ((!LLVMIsALoadInst(at) && !LLVMIsAStoreInst(at)) || !LLVMGetVolatile(at))
        return false;
    LLVMTypeRef type = LLVMTypeOf(LLVMIsALoadInst(at) ? at : LLVMGetOperand(at, 0));
    return (LLVMGetTypeKind(type) == LLVMIntegerTypeKind || is_floating(type)) &&
           !LLVMIsAAllocaInst(pointer_root(accessed_pointer(at)));
}

// The address that an instruction may be polling, or NULL.
static LLVMValueRef polled_address(LLVMValueRef at)
{
    if (LLVMIsALoadInst(at))
        return is_volatile_number(at) ? accessed_pointer(at) : NULL;
    const Atomic atomic = atomic_of(at);
    return LLVMIsAConstant(atomic.value) && LLVMGetFirstUse(at) ? atomic.pointer : NULL;
}

// Whether the read is of one address, in a loop that does nothing for other threads.
static bool waits(GHashTable *loops, const GPtrArray *all, LLVMValueRef read)
{
    enum { DEEPEST = 8 };
    gconstpointer loop = loop_of(loops, read);
    for (guint i = 0; loop && i < all->len; i++) {
        LLVMValueRef at = all->pdata[i];
        if (loop_of(loops, at) == loop &&
            (is_collective(at) ||
             (LLVMIsAStoreInst(at) && !LLVMIsAAllocaInst(pointer_root(accessed_pointer(at))))))
            return false;
    }
    return loop && is_same_each_round(loops, loop, polled_address(read), DEEPEST);
}

// A lock is one cell, and what it guards may lie beside it. Other flags come in arrays.
static bool is_polled_by(LLVMValueRef access, LLVMValueRef poll)
{
    const AtomicOperation operation = atomic_of(poll).operation;
    LLVMValueRef address = accessed_pointer(access), polled = polled_address(poll);
    return operation == ATOMIC_SWAP || operation == ATOMIC_EXCHANGE
               ? same_expression(address, polled)
               : pointer_root(address) == pointer_root(polled);
}

void flags_make_atomic(LLVMValueRef function)
{
    g_autoptr(GPtrArray) all = instructions_of(function), accesses = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (is_volatile_number(all->pdata[i]))
            g_ptr_array_add(accesses, all->pdata[i]);
    if (accesses->len == 0)
        return;
    g_autoptr(GHashTable) loops = g_hash_table_new(NULL, NULL);
    analyse_blocks(function, note_loop, loops);
    for (guint i = 0; i < all->len; i++) {
        LLVMValueRef poll = all->pdata[i];
        if (!polled_address(poll) || !waits(loops, all, poll))
            continue;
        for (guint j = 0; j < accesses->len; j++)
            if (is_polled_by(accesses->pdata[j], poll))
                LLVMSetOrdering(accesses->pdata[j], LLVMAtomicOrderingMonotonic);
    }
}
