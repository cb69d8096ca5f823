// Recognises an atomic operation in any of its spellings: OpenCL C 1.2's, C11's and LLVM's own.
#pragma once

#include "compile/ir.h"

typedef enum {
    ATOMIC_NONE,
    ATOMIC_ADD,
    ATOMIC_SUBTRACT,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_INCREMENT_WRAP, // CUDA's: counts up to the operand, and starts again at 0
    ATOMIC_DECREMENT_WRAP,
    ATOMIC_EXCHANGE,
    ATOMIC_SWAP, // compare-and-swap
    ATOMIC_LOAD,
    ATOMIC_STORE,
} AtomicOperation;

typedef struct {
    AtomicOperation operation;
    LLVMTypeRef type;
    bool is_signed;
    LLVMValueRef pointer;
    LLVMValueRef value;      // NULL for a load
    LLVMValueRef expected;   // of a swap
    bool expects_by_pointer; // as C11's swap does, which also returns whether it succeeded
    bool acquires, releases;
    bool is_narrow; // its scope is one work-group
} Atomic;

// Its operation is ATOMIC_NONE for any other instruction.
Atomic atomic_of(LLVMValueRef instruction);

// Reads C11's `memory_order` and `memory_scope`. NULL or a variable counts as the strongest.
void atomic_set_order(Atomic *atomic, LLVMValueRef order, LLVMValueRef scope);
// The same for an `atomicrmw`, a `cmpxchg` or a `fence`.
void atomic_set_llvm_order(Atomic *atomic, LLVMAtomicOrdering order);
