// The operations of expressions, on integers and on floats.
#pragma once

#include "bank/expression.h"

typedef enum {
    // Operators.
    OP_OR,
    OP_XOR,
    OP_AND,
    OP_LEFT,
    OP_RIGHT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    // Functions.
    OP_MIN,
    OP_MAX,
    OP_CEIL_DIV,
    OP_ROUND_UP,
    OP_LOG2_CEIL,
    OP_ABS,
    // Functions of floats.
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_FLOAT,
    OP_SQRT,
    OP_SIN,
    OP_COS,
    OP_EXP,
    OP_LOG,
    OP_POW,
    // Operands.
    OP_NUMBER,
    OP_INDEX
} Operation;

// Leaves the result in `a`. A function of one argument ignores `b`. Returns the fault, or NULL.
const char *number_apply(Operation operation, Number *a, const Number *b);
// Makes it an integer. False when it is not whole, or too large.
bool number_make_integer(Number *number);
