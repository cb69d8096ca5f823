#include "inspector/prepare/atomic.h"

#include <string.h>

// As clang's header numbers them.
enum { ORDER_RELAXED = 0, ORDER_ACQUIRE = 2, ORDER_RELEASE = 3 };
enum { SCOPE_DEVICE = 2, SCOPE_ALL_DEVICES = 3 };

typedef struct {
    const char *name;
    AtomicOperation operation;
    unsigned arguments; // before the orders and the scope
} Spelling;

static const Spelling spellings[] = {
    {"add", ATOMIC_ADD, 2},
    {"sub", ATOMIC_SUBTRACT, 2},
    {"inc", ATOMIC_ADD, 1},
    {"dec", ATOMIC_SUBTRACT, 1},
    {"and", ATOMIC_AND, 2},
    {"or", ATOMIC_OR, 2},
    {"xor", ATOMIC_XOR, 2},
    {"min", ATOMIC_MIN, 2},
    {"max", ATOMIC_MAX, 2},
    {"xchg", ATOMIC_EXCHANGE, 2},
    {"cmpxchg", ATOMIC_SWAP, 3},
    {"inc_wrap", ATOMIC_INCREMENT_WRAP, 2},
    {"dec_wrap", ATOMIC_DECREMENT_WRAP, 2},
    // C11's own. Its forms of those above start with "fetch_".
    {"exchange", ATOMIC_EXCHANGE, 2},
    {"compare_exchange_strong", ATOMIC_SWAP, 3},
    {"compare_exchange_weak", ATOMIC_SWAP, 3},
    {"load", ATOMIC_LOAD, 1},
    {"store", ATOMIC_STORE, 2},
    {"flag_test_and_set", ATOMIC_EXCHANGE, 1},
    {"flag_clear", ATOMIC_STORE, 1},
};
enum { FIRST_OF_C11 = 13 };

static guint64 constant_or(LLVMValueRef value, guint64 fallback)
{
    return LLVMIsAConstantInt(value) ? LLVMConstIntGetZExtValue(value) : fallback;
}

void atomic_set_order(Atomic *atomic, LLVMValueRef order, LLVMValueRef scope)
{
    const guint64 strength = constant_or(order, G_MAXUINT64);
    const guint64 width = constant_or(scope, SCOPE_DEVICE);
    atomic->acquires = strength != ORDER_RELAXED && strength != ORDER_RELEASE;
    atomic->releases = strength != ORDER_RELAXED && strength != ORDER_ACQUIRE;
    atomic->is_narrow = width != SCOPE_DEVICE && width != SCOPE_ALL_DEVICES;
}

void atomic_set_llvm_order(Atomic *atomic, LLVMAtomicOrdering order)
{
    atomic->acquires = order > LLVMAtomicOrderingMonotonic && order != LLVMAtomicOrderingRelease;
    atomic->releases = order > LLVMAtomicOrderingAcquire;
}

static LLVMValueRef argument(LLVMValueRef call, unsigned index)
{
    return index < LLVMGetNumArgOperands(call) ? LLVMGetOperand(call, index) : NULL;
}

static Atomic from_call(LLVMValueRef call, const Spelling *spelling, bool is_c11)
{
    Atomic atomic = {spelling->operation, .is_signed = builtin_is_signed(call),
                     .pointer = argument(call, 0)};
    const bool swaps = atomic.operation == ATOMIC_SWAP;
    const bool is_flag = g_str_has_prefix(spelling->name, "flag");
    atomic.value = spelling->arguments > 1 ? argument(call, spelling->arguments - 1) : NULL;
    atomic.type = is_flag ? LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(call)))
                          : LLVMTypeOf(atomic.value ? atomic.value : call);
    if (!atomic.value && atomic.operation != ATOMIC_LOAD)
        atomic.value = LLVMConstInt(atomic.type, atomic.operation != ATOMIC_STORE, false);
    atomic.expected = swaps ? argument(call, 1) : NULL;
    atomic.expects_by_pointer = swaps && is_c11;
    // A swap has a second order, for when it fails.
    if (is_c11 || argument(call, spelling->arguments))
        atomic_set_order(&atomic, argument(call, spelling->arguments),
                         argument(call, spelling->arguments + 1 + swaps));
    return atomic;
}

static Atomic from_builtin(LLVMValueRef call)
{
    const char *name = builtin_name(call);
    if (!g_str_has_prefix(name, "atom_") && !g_str_has_prefix(name, "atomic_"))
        return (Atomic){0};
    name = strchr(name, '_') + 1;
    const bool fetches = g_str_has_prefix(name, "fetch_");
    name += fetches ? strlen("fetch_") : 0;
    const size_t length =
        strlen(name) - (g_str_has_suffix(name, "_explicit") ? strlen("_explicit") : 0);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (strlen(spellings[i].name) == length && strncmp(name, spellings[i].name, length) == 0 &&
            LLVMGetNumArgOperands(call) >= spellings[i].arguments)
            return from_call(call, &spellings[i], fetches || i >= FIRST_OF_C11);
    return (Atomic){0};
}

static Atomic from_instruction(LLVMValueRef update)
{
    static const struct {
        LLVMAtomicRMWBinOp code;
        AtomicOperation operation;
    } codes[] = {
        {LLVMAtomicRMWBinOpAdd, ATOMIC_ADD},
        {LLVMAtomicRMWBinOpFAdd, ATOMIC_ADD},
        {LLVMAtomicRMWBinOpSub, ATOMIC_SUBTRACT},
        {LLVMAtomicRMWBinOpFSub, ATOMIC_SUBTRACT},
        {LLVMAtomicRMWBinOpAnd, ATOMIC_AND},
        {LLVMAtomicRMWBinOpOr, ATOMIC_OR},
        {LLVMAtomicRMWBinOpXor, ATOMIC_XOR},
        {LLVMAtomicRMWBinOpXchg, ATOMIC_EXCHANGE},
        {LLVMAtomicRMWBinOpMin, ATOMIC_MIN},
        {LLVMAtomicRMWBinOpUMin, ATOMIC_MIN},
        {LLVMAtomicRMWBinOpMax, ATOMIC_MAX},
        {LLVMAtomicRMWBinOpUMax, ATOMIC_MAX},
        {LLVMAtomicRMWBinOpUIncWrap, ATOMIC_INCREMENT_WRAP},
        {LLVMAtomicRMWBinOpUDecWrap, ATOMIC_DECREMENT_WRAP},
    };
    const LLVMAtomicRMWBinOp code = LLVMGetAtomicRMWBinOp(update);
    Atomic atomic = {.is_signed = code == LLVMAtomicRMWBinOpMin || code == LLVMAtomicRMWBinOpMax,
                     .type = LLVMTypeOf(update),
                     .pointer = LLVMGetOperand(update, 0),
                     .value = LLVMGetOperand(update, 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        atomic.operation = codes[i].code == code ? codes[i].operation : atomic.operation;
    atomic_set_llvm_order(&atomic, LLVMGetOrdering(update));
    return atomic;
}

Atomic atomic_of(LLVMValueRef instruction)
{
    if (LLVMIsAAtomicRMWInst(instruction))
        return from_instruction(instruction);
    if (LLVMIsALoadInst(instruction) && LLVMGetOrdering(instruction))
        return (Atomic){ATOMIC_LOAD, LLVMTypeOf(instruction),
                        .pointer = accessed_pointer(instruction)};
    if (LLVMIsAStoreInst(instruction) && LLVMGetOrdering(instruction))
        return (Atomic){ATOMIC_STORE, LLVMTypeOf(LLVMGetOperand(instruction, 0)),
                        .pointer = accessed_pointer(instruction),
                        .value = LLVMGetOperand(instruction, 0)};
    if (!LLVMIsAAtomicCmpXchgInst(instruction))
        return from_builtin(instruction);
    Atomic swap = {ATOMIC_SWAP, LLVMTypeOf(LLVMGetOperand(instruction, 2)),
                   .pointer = LLVMGetOperand(instruction, 0),
                   .value = LLVMGetOperand(instruction, 2),
                   .expected = LLVMGetOperand(instruction, 1)};
    atomic_set_llvm_order(&swap, LLVMGetCmpXchgSuccessOrdering(instruction));
    return swap;
}
