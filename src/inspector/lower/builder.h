// Lowering turns a kernel's IR into the blocks of program.h. This is what its parts share.
//
// An LLVM value becomes a list of *scalars*, each of which will be a register. Picking components
// from a vector, or seeing a float as an integer, only makes another list, and costs nothing when
// the kernel runs. Until registers.c has placed them, an operation's operands are scalars' ids.
//
// A process lowers one program and ends with it, so what is made here is never freed.
#pragma once

#include "compile/ir.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/arithmetic.h"

typedef struct {
    guint32 id;
    ScalarType type;
} Scalar;

typedef struct {
    guint32 count;
    Scalar *parts;
} Value;

typedef enum {
    SCALAR_COMPUTED,
    SCALAR_PRESET,
    SCALAR_KEPT, // written lane by lane: a phi node, or the result of something that waits
} ScalarKind;

typedef struct {
    ScalarKind kind;
    guint32 block;   // that computes it
    Preset preset;   // its `type` is set for every kind
    Scalar narrower; // what it is the sign extension of; all 0 for most
    // registers.c
    guint32 uses, last_use;
    bool leaves_block;
    Operand shared, kept;
} ScalarFacts;

// A block while it is being built.
typedef struct {
    GArray *ops, *moves; // Op
    GArray *edges;       // Edge
    Exit exit;
    Op end;
} Draft;

typedef struct {
    Program *program;
    Kernel *kernel;
    GArray *findings;
    GArray *scalars;   // ScalarFacts
    GPtrArray *drafts; // Draft; the last is being built
    GHashTable *values, *constants;
    GArray *rounds;    // Scalar: the round of each loop about the current block that counts them
    LLVMValueRef site; // the instruction that is being lowered
} Builder;

enum { STEPS_PLAIN = 1, STEPS_BY_LANE = 8, STEPS_MEMORY = 16, STEPS_LIBM = 64 };

#define TYPE_BOOL ((ScalarType){1, false})
#define TYPE_INT ((ScalarType){32, false})
#define TYPE_LONG ((ScalarType){64, false})
#define TYPE_FLOAT ((ScalarType){32, true})
#define TYPE_DOUBLE ((ScalarType){64, true})

// builder.c
ScalarFacts *facts_of(const Builder *builder, Scalar scalar);
Draft *current_draft(const Builder *builder);
// Returns its index.
guint32 start_draft(Builder *builder);
Scalar new_scalar(Builder *builder, ScalarKind kind, ScalarType type);
Value new_value(guint32 count);
Value value_from(Scalar only);
// Ends the lowering with `unsupported`.
void unsupported(Builder *builder, const char *what);

Scalar constant(Builder *builder, ScalarType type, guint64 bits);
Scalar real_constant(Builder *builder, ScalarType type, double number);
Scalar undefined_constant(Builder *builder, ScalarType type);
// `bits` may be NULL.
bool is_constant(const Builder *builder, Scalar scalar, guint64 *bits);

// Completes an operation with its operands and site.
Op make_op(Builder *builder, Op op, Value results, Value inputs);
// The returned operation is valid until the next.
Op *emit(Builder *builder, Op op, Value results, Value inputs);
Scalar emit_one(Builder *builder, Op op, ScalarType type, Value inputs);
// Ends the block with an exit that has one way on, and starts the next. It gives `results`.
void emit_pause(Builder *builder, Exit exit, Op op, Value results, Value inputs);

#define SCALARS(...)                                                                               \
    ((Value){sizeof((Scalar[]){__VA_ARGS__}) / sizeof(Scalar), (Scalar[]){__VA_ARGS__}})
#define NO_SCALARS ((Value){0})

// scalars.c: arithmetic on scalars of any width.
Scalar apply(Builder *builder, Operation operation, Value inputs);
#define APPLY(builder, operation, ...) apply(builder, operation, SCALARS(__VA_ARGS__))
// The same bits as another type, which must take a register of the same width.
Scalar retype(Scalar scalar, ScalarType type);
// For a result whose width is not its inputs'.
Scalar emit_operation(Builder *builder, Operation operation, ScalarType type, Value inputs);
Scalar resize(Builder *builder, Scalar integer, unsigned bits, bool is_signed);
Scalar negate_bool(Builder *builder, Scalar truth);
Scalar real_abs(Builder *builder, Scalar real);
Scalar real_with_sign(Builder *builder, Scalar size, Scalar sign);
Scalar is_nan(Builder *builder, Scalar real);
Scalar undefined_if(Builder *builder, Scalar value, Scalar condition, const Cause *cause);
Scalar pointer_to_integer(Builder *builder, Scalar pointer);
Scalar integer_to_pointer(Builder *builder, Scalar integer);
// The index in 32 bits if it was widened from that, which is faster, and else in 64.
Scalar signed_index(Builder *builder, Scalar index);
// An unsigned division or remainder, by a power of two.
Scalar divide_by_shifting(Builder *builder, Operation operation, Scalar dividend, guint64 divisor);
Scalar offset_pointer(Builder *builder, Scalar pointer, Scalar index, guint64 scale);
// The one of `choices` that `index` names; the last for any beyond them.
Scalar choose(Builder *builder, Value choices, Scalar index);
// Lets the result err if the site is inexact. `divisor` is NULL but for a division.
Scalar inexact(Builder *builder, Scalar result, const char *name, const Scalar *divisor);
// Notes a whole number that a float was cut to.
Scalar note_cut(Builder *builder, Scalar whole);

// values.c: LLVM's types and values.
ScalarType scalar_type(Builder *builder, LLVMTypeRef type);
bool is_scalar_type(LLVMTypeRef type);
// Of a struct, an array or a vector.
unsigned member_count(LLVMTypeRef type);
guint64 member_offset(const Builder *builder, LLVMTypeRef type, unsigned index);
// The Parts of a type, with their offsets in memory.
GArray *type_parts(Builder *builder, LLVMTypeRef type);
Value new_scalars(Builder *builder, ScalarKind kind, LLVMTypeRef type);
Value value_of(Builder *builder, LLVMValueRef value);
Value operand_of(Builder *builder, unsigned index);
// The first scalar of an operand of the site.
Scalar scalar_operand(Builder *builder, unsigned index);
void set_value(Builder *builder, LLVMValueRef value, Value scalars);
// The number of a variable's region. It is added to the program at its first use.
guint32 variable_number(Builder *builder, LLVMValueRef variable);
void lower_parameters(Builder *builder);

// instructions.c: all but phi nodes and terminators.
Value lower_instruction(Builder *builder);
// Arithmetic, a cast or an address: an instruction or a constant.
Value lower_expression(Builder *builder, LLVMValueRef expression);

// flow.c
void lower_blocks(Builder *builder);

// registers.c: places the scalars, and makes the drafts the kernel's blocks.
void place_registers(Builder *builder);
