#include "inspector/machine/arithmetic.h"

#include "inspector/checks/undefined.h"

#include <string.h>
#include <tgmath.h>

#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
const Lanes lane_bits[WARP_SIZE] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

// The inputs are x, y and z. An operation with fewer repeats its last.
#define REGISTERS(INPUTS)                                                                          \
    Register *const out = register_of(machine, op->operands[0]);                                   \
    const Register *const x = register_of(machine, op->operands[1]),                               \
                          *const y = register_of(machine, op->operands[MIN(2, INPUTS)]),           \
                          *const z = register_of(machine, op->operands[INPUTS])

#define HANDLER(name, INPUTS, OUT, expression)                                                     \
    VECTORISED static void name(Machine *machine, const Op *op)                                    \
    {                                                                                              \
        REGISTERS(INPUTS);                                                                         \
        EVERY_LANE (lane)                                                                          \
            out->OUT[lane] = (__typeof__(out->OUT[0]))(expression);                                \
        undefined_follow(machine, op, out, x->undefined | y->undefined | z->undefined);            \
    }

// In `expression`, a, b and c are a lane's inputs as the field IN.
#define ON(name, INPUTS, IN, OUT, expression)                                                      \
    HANDLER(name, INPUTS, OUT, __extension__({                                                     \
                G_GNUC_UNUSED const __typeof__(x->IN[0]) a = x->IN[lane], b = y->IN[lane],         \
                                                         c = z->IN[lane];                          \
                expression;                                                                        \
            }))

// Both widths. KIND is u, i or f.
#define BOTH(name, INPUTS, KIND, expression)                                                       \
    ON(name##32, INPUTS, KIND##32, KIND##32, expression)                                           \
    ON(name##64, INPUTS, KIND##64, KIND##64, expression)
#define TEST(name, KIND, expression)                                                               \
    ON(name##32, 2, KIND##32, u32, expression)                                                     \
    ON(name##64, 2, KIND##64, u32, expression)

// `overflows` sees the inputs as a and b, and the wrapped result as r.
#define CHECKED(name, BITS, operator, overflows)                                                   \
    VECTORISED static void name##BITS(Machine *machine, const Op *op)                              \
    {                                                                                              \
        REGISTERS(2);                                                                              \
        Lanes wrapped = 0;                                                                         \
        EVERY_LANE (lane) {                                                                        \
            const gint##BITS a = x->i##BITS[lane], b = y->i##BITS[lane];                           \
            gint##BITS r = (gint##BITS)((guint##BITS)a operator(guint##BITS) b);                   \
            out->i##BITS[lane] = r;                                                                \
            wrapped |= lane_bits[lane] & -(guint32)(overflows);                                    \
        }                                                                                          \
        undefined_follow(machine, op, out, x->undefined | z->undefined);                           \
        if (wrapped & machine->lanes)                                                              \
            undefined_overflow(machine, op, wrapped & machine->lanes);                             \
    }

#define WIDTH(value) (8 * sizeof(value))

// clang-format off
BOTH(copy, 1, u, a)
HANDLER(select32, 3, u32, y->u32[lane] ^ ((y->u32[lane] ^ z->u32[lane]) & (x->u32[lane] - 1)))
HANDLER(select64, 3, u64, y->u64[lane] ^ ((y->u64[lane] ^ z->u64[lane]) & ((guint64)x->u32[lane] - 1)))
BOTH(add, 2, u, a + b)
BOTH(subtract, 2, u, a - b)
BOTH(multiply, 2, u, a * b)
CHECKED(add_signed, 32, +, ((a ^ r) & (b ^ r)) < 0)
CHECKED(add_signed, 64, +, ((a ^ r) & (b ^ r)) < 0)
CHECKED(subtract_signed, 32, -, ((a ^ b) & (a ^ r)) < 0)
CHECKED(subtract_signed, 64, -, ((a ^ b) & (a ^ r)) < 0)
CHECKED(multiply_signed, 32, *, (double)a * b != r)
CHECKED(multiply_signed, 64, *, __builtin_mul_overflow(a, b, &r))
// Processors divide doubles in vectors and integers one at a time. For 32 bits this is exact.
ON(divide32, 2, u32, u32, (double)a / b)
ON(divide_signed32, 2, i32, i32, (double)a / b)
ON(remainder32, 2, u32, u32, a - (guint32)((double)a / b) * b)
ON(remainder_signed32, 2, i32, i32, a - (gint32)((double)a / b) * b)
ON(divide64, 2, u64, u64, a / b)
ON(divide_signed64, 2, i64, i64, a / b)
ON(remainder64, 2, u64, u64, a % b)
ON(remainder_signed64, 2, i64, i64, a % b)
BOTH(and, 2, u, a & b)
BOTH(or, 2, u, a | b)
BOTH(xor, 2, u, a ^ b)
BOTH(shift_left, 2, u, a << (b & (WIDTH(a) - 1)) & -(__typeof__(a))(b < WIDTH(a)))
BOTH(shift_right, 2, u, a >> (b & (WIDTH(a) - 1)) & -(__typeof__(a))(b < WIDTH(a)))
HANDLER(shift_right_signed32, 2, i32, x->i32[lane] >> MIN(y->u32[lane], 31))
HANDLER(shift_right_signed64, 2, i64, x->i64[lane] >> MIN(y->u64[lane], 63))
BOTH(min, 2, u, MIN(a, b))
BOTH(min_signed, 2, i, MIN(a, b))
BOTH(max, 2, u, MAX(a, b))
BOTH(max_signed, 2, i, MAX(a, b))
BOTH(popcount, 1, u, __builtin_popcountll(a))
BOTH(leading_zeros, 1, u, WIDTH(a) - (a ? 64 - (size_t)__builtin_clzll(a) : 0))
BOTH(trailing_zeros, 1, u, a ? (size_t)__builtin_ctzll(a) : WIDTH(a))
TEST(equal, u, a == b)
TEST(unequal, u, a != b)
TEST(less, u, a < b)
TEST(less_signed, i, a < b)
TEST(at_most, u, a <= b)
TEST(at_most_signed, i, a <= b)
BOTH(float_add, 2, f, a + b)
BOTH(float_subtract, 2, f, a - b)
BOTH(float_multiply, 2, f, a * b)
BOTH(float_divide, 2, f, a / b)
BOTH(fused, 3, f, fma(a, b, c))
BOTH(root, 1, f, sqrt(a))
BOTH(float_min, 2, f, (b < a) | isnan(a) ? b : a)
BOTH(float_max, 2, f, (a < b) | isnan(a) ? b : a)
BOTH(round_down, 1, f, floor(a))
BOTH(round_up, 1, f, ceil(a))
BOTH(round_in, 1, f, trunc(a))
ON(round_even32, 1, f32, f32, roundevenf(a))
ON(round_even64, 1, f64, f64, (roundeven)(a))
TEST(float_equal, f, a == b)
TEST(float_unequal, f, a != b)
TEST(float_less, f, a < b)
TEST(float_at_most, f, a <= b)
ON(resize32, 1, u32, u64, a)
ON(resize64, 1, u64, u32, a)
ON(resize_signed32, 1, i32, i64, a)
ON(float_resize32, 1, f32, f64, a)
ON(float_resize64, 1, f64, f32, a)
ON(to_float32, 1, u32, f32, a)
ON(to_float64, 1, u64, f64, a)
ON(to_float_signed32, 1, i32, f32, a)
ON(to_float_signed64, 1, i64, f64, a)
ON(to_integer_signed32, 1, f32, i32, a >= 0x1p31F ? G_MAXINT32 : (gint32)(isnan(a) ? 0 : MAX(a, -0x1p31F)))
ON(to_integer_signed64, 1, f64, i64, a >= 0x1p63 ? G_MAXINT64 : (gint64)(isnan(a) ? 0 : MAX(a, -0x1p63)))
HANDLER(index32, 2, u64, y->u64[lane] + (guint64)((gint64)x->i32[lane] * (gint32)op->number))
HANDLER(index64, 2, u64, y->u64[lane] + x->u64[lane] * op->number)

#define ROW(name, ...) {name##32, name##64, __VA_ARGS__}
const OperationFacts operations[DO_COUNT] = {
    [DO_COPY] = ROW(copy, RULE_COPY),
    [DO_SELECT] = ROW(select, RULE_SELECT),
    [DO_ADD] = ROW(add, RULE_ADD),
    [DO_SUBTRACT] = ROW(subtract, RULE_SUBTRACT),
    [DO_MULTIPLY] = ROW(multiply, RULE_MULTIPLY),
    [DO_ADD_SIGNED] = ROW(add_signed, RULE_ADD, true),
    [DO_SUBTRACT_SIGNED] = ROW(subtract_signed, RULE_SUBTRACT, true),
    [DO_MULTIPLY_SIGNED] = ROW(multiply_signed, RULE_MULTIPLY, true),
    [DO_DIVIDE] = ROW(divide, RULE_DIVIDE),
    [DO_DIVIDE_SIGNED] = ROW(divide_signed, RULE_DIVIDE, true),
    [DO_REMAINDER] = ROW(remainder, RULE_REMAINDER),
    [DO_REMAINDER_SIGNED] = ROW(remainder_signed, RULE_REMAINDER, true),
    [DO_AND] = ROW(and, RULE_AND),
    [DO_OR] = ROW(or, RULE_ADD),
    [DO_XOR] = ROW(xor, RULE_ADD),
    [DO_SHIFT_LEFT] = ROW(shift_left, RULE_PLAIN),
    [DO_SHIFT_RIGHT] = ROW(shift_right, RULE_PLAIN),
    [DO_SHIFT_RIGHT_SIGNED] = ROW(shift_right_signed, RULE_PLAIN, true),
    [DO_MIN] = ROW(min, RULE_DIVIDE),
    [DO_MIN_SIGNED] = ROW(min_signed, RULE_DIVIDE, true),
    [DO_MAX] = ROW(max, RULE_DIVIDE),
    [DO_MAX_SIGNED] = ROW(max_signed, RULE_DIVIDE, true),
    [DO_POPCOUNT] = ROW(popcount, RULE_PLAIN),
    [DO_LEADING_ZEROS] = ROW(leading_zeros, RULE_PLAIN),
    [DO_TRAILING_ZEROS] = ROW(trailing_zeros, RULE_PLAIN),
    [DO_EQUAL] = ROW(equal, RULE_EQUAL, false, true),
    [DO_UNEQUAL] = ROW(unequal, RULE_EQUAL, false, true),
    [DO_LESS] = ROW(less, RULE_COMPARE, false, true),
    [DO_LESS_SIGNED] = ROW(less_signed, RULE_COMPARE, true, true),
    [DO_AT_MOST] = ROW(at_most, RULE_COMPARE, false, true),
    [DO_AT_MOST_SIGNED] = ROW(at_most_signed, RULE_COMPARE, true, true),
    [DO_FLOAT_ADD] = ROW(float_add, RULE_PLAIN),
    [DO_FLOAT_SUBTRACT] = ROW(float_subtract, RULE_PLAIN),
    [DO_FLOAT_MULTIPLY] = ROW(float_multiply, RULE_PLAIN),
    [DO_FLOAT_DIVIDE] = ROW(float_divide, RULE_PLAIN),
    [DO_FMA] = ROW(fused, RULE_PLAIN),
    [DO_SQRT] = ROW(root, RULE_PLAIN),
    [DO_FLOAT_MIN] = ROW(float_min, RULE_PLAIN),
    [DO_FLOAT_MAX] = ROW(float_max, RULE_PLAIN),
    [DO_FLOOR] = ROW(round_down, RULE_PLAIN),
    [DO_CEIL] = ROW(round_up, RULE_PLAIN),
    [DO_TRUNC] = ROW(round_in, RULE_PLAIN),
    [DO_RINT] = ROW(round_even, RULE_PLAIN),
    [DO_FLOAT_EQUAL] = ROW(float_equal, RULE_PLAIN, false, true),
    [DO_FLOAT_UNEQUAL] = ROW(float_unequal, RULE_PLAIN, false, true),
    [DO_FLOAT_LESS] = ROW(float_less, RULE_PLAIN, false, true),
    [DO_FLOAT_AT_MOST] = ROW(float_at_most, RULE_PLAIN, false, true),
    [DO_RESIZE] = ROW(resize, RULE_WIDEN),
    [DO_RESIZE_SIGNED] = {resize_signed32, resize64, RULE_WIDEN, true},
    [DO_FLOAT_RESIZE] = ROW(float_resize, RULE_PLAIN),
    [DO_TO_FLOAT] = ROW(to_float, RULE_DIVIDE),
    [DO_TO_FLOAT_SIGNED] = ROW(to_float_signed, RULE_DIVIDE, true),
    [DO_TO_INTEGER_SIGNED] = ROW(to_integer_signed, RULE_PLAIN, true),
    [DO_INDEX] = ROW(index, RULE_DIVIDE, true),
};
// clang-format on

VECTORISED static void keep(Machine *machine, const Op *op)
{
    Register *to = result_of(machine, op, 0);
    const Register *from = input_of(machine, op, 0);
    const Lanes lanes = machine->lanes;
    if (op->is_wide) {
        EVERY_LANE (lane)
            to->u64[lane] ^=
                (to->u64[lane] ^ from->u64[lane]) & -(guint64)((lanes & lane_bits[lane]) != 0);
    } else {
        EVERY_LANE (lane)
            to->u32[lane] ^=
                (to->u32[lane] ^ from->u32[lane]) & -(guint32)((lanes & lane_bits[lane]) != 0);
    }
    to->undefined = (to->undefined & ~lanes) | (from->undefined & lanes);
    FOR_EACH_LANE (lane, from->undefined & lanes)
        to->origins[lane] = from->origins[lane];
}

void run_keep(Machine *machine, const Op *op)
{
    keep(machine, op);
}

void run_id(Machine *machine, const Op *op)
{
    const Launch *launch = &machine->launch;
    const IdKind kind = (IdKind)(op->number / 4);
    const unsigned axis = op->number % 4;
    const bool exists = axis < 3;
    const guint64 size = exists ? launch->group_size[axis] : 1;
    const guint64 count = exists ? launch->groups[axis] : 1;
    const guint64 group = exists ? machine->group->ids[axis] : 0;
    const guint64 common[] = {
        [ID_GLOBAL] = group * size,       [ID_GROUP] = group,
        [ID_GLOBAL_SIZE] = count * size,  [ID_LOCAL_SIZE] = size,
        [ID_GROUP_COUNT] = count,         [ID_DIMENSIONS] = launch->dimensions,
        [ID_INDEX] = machine->warp->first};
    Register *out = result_of(machine, op, 0);
    const guint64 base = common[kind];
    if (kind <= ID_LOCAL && exists) {
        EVERY_LANE (lane)
            out->u64[lane] = base + machine->warp->ids[axis][lane];
    } else {
        EVERY_LANE (lane)
            out->u64[lane] = base + (kind == ID_INDEX ? lane : 0);
    }
    out->undefined = 0;
}
