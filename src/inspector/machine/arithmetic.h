// The operations that compute one register from up to three. They compute all 32 lanes, active or
// not, so that each is a few vector instructions.
#pragma once

#include "inspector/program.h"

typedef enum {
    DO_COPY,
    DO_SELECT,
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_ADD_SIGNED, // these three note an overflow
    DO_SUBTRACT_SIGNED,
    DO_MULTIPLY_SIGNED,
    DO_DIVIDE, // no lane of these four may divide by zero or overflow
    DO_DIVIDE_SIGNED,
    DO_REMAINDER,
    DO_REMAINDER_SIGNED,
    DO_AND,
    DO_OR,
    DO_XOR,
    DO_SHIFT_LEFT, // a count beyond the width shifts everything out
    DO_SHIFT_RIGHT,
    DO_SHIFT_RIGHT_SIGNED,
    DO_MIN,
    DO_MIN_SIGNED,
    DO_MAX,
    DO_MAX_SIGNED,
    DO_POPCOUNT,
    DO_LEADING_ZEROS,
    DO_TRAILING_ZEROS,
    DO_EQUAL,
    DO_UNEQUAL,
    DO_LESS,
    DO_LESS_SIGNED,
    DO_AT_MOST,
    DO_AT_MOST_SIGNED,
    DO_FLOAT_ADD,
    DO_FLOAT_SUBTRACT,
    DO_FLOAT_MULTIPLY,
    DO_FLOAT_DIVIDE,
    DO_FMA,
    DO_SQRT,
    DO_FLOAT_MIN,
    DO_FLOAT_MAX,
    DO_FLOOR,
    DO_CEIL,
    DO_TRUNC,
    DO_RINT,
    DO_FLOAT_EQUAL,
    DO_FLOAT_UNEQUAL, // true for NaN
    DO_FLOAT_LESS,
    DO_FLOAT_AT_MOST,
    DO_RESIZE, // from 32 bits to 64, or back
    DO_RESIZE_SIGNED,
    DO_FLOAT_RESIZE,
    DO_TO_FLOAT, // as wide as the integer
    DO_TO_FLOAT_SIGNED,
    DO_TO_INTEGER_SIGNED, // as wide as the float; saturates
    DO_INDEX,             // the second input, plus the first times the operation's number
    DO_COUNT
} Operation;

typedef struct {
    Handler *narrow, *wide; // by the width of the operands
    Rule rule;
    bool is_signed, compares;
} OperationFacts;

extern const OperationFacts operations[DO_COUNT];

// Copies only the active lanes, into a register that outlives its block.
Handler run_keep;
// Gives an id or a size. The operation's number is an IdKind times 4, plus a dimension up to 3.
Handler run_id;

typedef enum {
    ID_GLOBAL,
    ID_LOCAL,
    ID_GROUP,
    ID_GLOBAL_SIZE,
    ID_LOCAL_SIZE,
    ID_GROUP_COUNT,
    ID_DIMENSIONS,
    ID_INDEX, // in the work-group
} IdKind;
