// Follows undefined values from where they arise to where they matter: a branch, an address or a
// result. Copying one, or computing with one and dropping it, is harmless and passes.
//
// Each undefined lane of a register, and each such byte of memory, holds the number of its
// *origin*, which knows the words for the finding. Two kinds of value are only partly undefined:
//
// - One that has wrapped round after a signed overflow is the same everywhere while it is only
// added
//   to and stored. An optimiser may assume that it never wraps, so comparing, dividing or widening
//   it gives an undefined value.
// - An address as an integer says where a buffer lies. Its low bits are known from the alignment,
// and
//   so is its distance from another address in the same region. Anything else is undefined.
#pragma once

#include "inspector/machine/machine.h"

typedef struct Undefined Undefined;
Undefined *undefined_new(void);

// Why an operation's result can be undefined. `what` completes "work-item N ...".
typedef struct {
    const char *what, *advice;
} Cause;

// An origin's number, made at its first use. One stands for all that arise at a site.
guint8 undefined_origin(Machine *machine, LLVMValueRef site, unsigned lane, Verdict verdict,
                        const Cause *cause);
// The same for bytes of memory: the origin of the first that is undefined, or 0 when none is.
guint8 undefined_in_memory(Machine *machine, LLVMValueRef site, unsigned lane, const Region *region,
                           guint64 offset, const guint8 *states, guint64 size);
// Whether the value may be stored and never looked at: it has only wrapped round.
bool undefined_is_harmless(const Machine *machine, guint8 origin);
// Whether nothing is known of the value.
bool undefined_is_whole(const Machine *machine, guint8 origin);
// The origin of a constant that the compiler could not compute, such as 5 / 0.
enum { ORIGIN_CONSTANT = BYTE_UNDEFINED };

static inline guint8 origin_in_lane(const Register *from, unsigned lane)
{
    return from->undefined >> lane & 1 ? from->origins[lane] : 0;
}

// Origin 0 makes the lane defined.
static inline void origin_set(Register *to, unsigned lane, guint8 origin)
{
    to->undefined = (to->undefined & ~(1U << lane)) | (Lanes)(origin != 0) << lane;
    to->origins[lane] = origin;
}

void undefined_spread(Machine *machine, const Op *op, Lanes lanes);

// After a computation: `among_inputs` has the lanes in which any input is undefined.
static inline void undefined_follow(Machine *machine, const Op *op, Register *result,
                                    Lanes among_inputs)
{
    result->undefined = 0;
    if (G_UNLIKELY(among_inputs & machine->lanes))
        undefined_spread(machine, op, among_inputs & machine->lanes);
}

void undefined_overflow(Machine *machine, const Op *op, Lanes lanes);
// Reports that these lanes of the register must be defined. `consequence` says why.
void undefined_require(Machine *machine, const Register *value, Lanes lanes, LLVMValueRef site,
                       const char *consequence);
// Notes the first use of a variable that has no value, since its declaration has no line.
void undefined_note_use(Machine *machine, guint8 origin, LLVMValueRef site);
void undefined_end_launch(Machine *machine, Region *region);
// What a buffer holds when the run ends.
void undefined_check_result(Machine *machine, const Region *region);

// Gives a variable that has no value yet. The site bears its name, and the number is a component's.
Handler run_no_value;
// Copies its first input, undefined in the lanes where the second is true. Its detail is a Cause.
Handler run_undefined_if;
// Copies a word of bit fields. Where it has no value it gets junk, so that one field can be set.
Handler run_bit_fields;
// Its input is a condition that the compiler has been told to rely on.
Handler run_assume;
// Copies a pointer as an integer.
Handler run_address;
