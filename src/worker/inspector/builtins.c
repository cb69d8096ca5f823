// Built-ins that Oclgrind computes wrongly, or whose result can be undefined. The sweep in
// tests/corpus/test_builtins.c compares the built-ins with PoCL's.
#include "worker/inspector/state.h"

#include <float.h>
#include <math.h>
#include <string.h>

__extension__ typedef __int128 Wide;

// The first parameter's scalar type, as its mangled name spells it: 'i' for int, 'j' for uint.
static char scalar_code(LLVMValueRef call, const char *name)
{
    const char *code = strstr(callee_name(call), name) + strlen(name);
    return *(*code == 'D' ? strchr(code, '_') + 1 : code);
}

static bool is_float(char code)
{
    return code == 'f' || code == 'd';
}

static bool is_signed(char code)
{
    return strchr("acsil", code) != NULL;
}

static Wide integer_arg(LLVMValueRef call, unsigned index, unsigned lane, char code)
{
    const SimValue value = operand_value(call, index);
    return is_signed(code) ? (Wide)lane_signed(value, lane) : (Wide)lane_unsigned(value, lane);
}

typedef struct {
    Wide lowest, highest;
} Range;

static Range range_of(unsigned bits, bool has_sign)
{
    const Wide highest = ((Wide)1 << (bits - has_sign)) - 1;
    return (Range){has_sign ? -highest - 1 : 0, highest};
}

// Oclgrind reads past a scalar that is given beside a vector.
static bool min_max_clamp(LLVMValueRef call, const char *name, SimValue result)
{
    const char code = scalar_code(call, name);
    if (is_float(code) || result.lanes == 1)
        return false;
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const Wide a = integer_arg(call, 0, lane, code), b = integer_arg(call, 1, lane, code);
        Wide value = g_str_equal(name, "min") ? MIN(a, b) : MAX(a, b);
        if (g_str_equal(name, "clamp"))
            value = MIN(value, integer_arg(call, 2, lane, code));
        lane_set(result, lane, (guint64)value);
    }
    return true;
}

// Oclgrind's 64-bit versions misjudge overflow.
static bool saturate(LLVMValueRef call, const char *name, SimValue result)
{
    const char code = scalar_code(call, name);
    const Range range = range_of(8 * result.size, is_signed(code));
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const Wide a = integer_arg(call, 0, lane, code), b = integer_arg(call, 1, lane, code);
        Wide value = name[0] == 'a' ? a + b : a - b;
        if (name[0] == 'm' &&
            (__builtin_mul_overflow(a, b, &value) ||
             __builtin_add_overflow(value, integer_arg(call, 2, lane, code), &value)))
            value = range.highest;
        lane_set(result, lane, (guint64)CLAMP(value, range.lowest, range.highest));
    }
    return true;
}

// Oclgrind widens floats to doubles first, which moves their bits.
static bool select_bits(LLVMValueRef call, const char *name G_GNUC_UNUSED, SimValue result)
{
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const guint64 mask = lane_unsigned(operand_value(call, 2), lane);
        lane_set(result, lane,
                 (lane_unsigned(operand_value(call, 0), lane) & ~mask) |
                     (lane_unsigned(operand_value(call, 1), lane) & mask));
    }
    return true;
}

static bool is_normal(LLVMValueRef call, const char *name G_GNUC_UNUSED, SimValue result)
{
    const SimValue value = operand_value(call, 0);
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const double size = fabs(lane_float(value, lane));
        const bool normal = isfinite(size) && size >= (value.size == 4 ? (double)FLT_MIN : DBL_MIN);
        lane_set(result, lane, !normal ? 0 : result.lanes > 1 ? G_MAXUINT64 : 1);
    }
    return true;
}

static bool scale_by_power(LLVMValueRef call, const char *name G_GNUC_UNUSED, SimValue result)
{
    for (unsigned lane = 0; lane < result.lanes; lane++)
        lane_set_float(result, lane,
                       ldexp(lane_float(operand_value(call, 0), lane),
                             (int)lane_signed(operand_value(call, 1), lane)));
    return true;
}

// Oclgrind multiplies by pi first, and so misses the exact zeros and poles.
static bool half_turns(LLVMValueRef call, const char *name, SimValue result)
{
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const double turn = remainder(lane_float(operand_value(call, 0), lane), 2);
        const double sine = sin(G_PI * (fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn));
        const double cosine = sin(G_PI * (0.5 - fabs(turn)));
        lane_set_float(result, lane,
                       name[0] == 's'   ? sine
                       : name[0] == 'c' ? cosine
                                        : sine / cosine);
    }
    return true;
}

// Oclgrind writes a fourth lane even where the result has three.
static bool cross_product(LLVMValueRef call, const char *name G_GNUC_UNUSED, SimValue result)
{
    const SimValue a = operand_value(call, 0), b = operand_value(call, 1);
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const unsigned next = (lane + 1) % 3, last = (lane + 2) % 3;
        const double product =
            lane_float(a, next) * lane_float(b, last) - lane_float(a, last) * lane_float(b, next);
        lane_set_float(result, lane, lane < 3 ? product : 0);
    }
    return true;
}

static long double round_as_named(long double number, const char *name)
{
    const char *mode = strstr(name, "_rt");
    switch (mode ? mode[strlen("_rt")] : 'z') {
    case 'e':
        return roundevenl(number);
    case 'p':
        return ceill(number);
    case 'n':
        return floorl(number);
    default:
        return truncl(number);
    }
}

// Oclgrind rounds negative floats the wrong way, and saturates NaN to the lowest value.
static bool convert_to_integer(LLVMValueRef call, const char *name, SimValue result)
{
    const char code = scalar_code(call, name);
    const bool saturates = strstr(name, "_sat") != NULL;
    const Range range = range_of(8 * result.size, name[strlen("convert_")] != 'u');
    guint16 unfit = 0;
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        Wide value = integer_arg(call, 0, lane, code);
        if (is_float(code)) {
            const long double whole =
                round_as_named(lane_float(operand_value(call, 0), lane), name);
            value = isnan(whole) ? 0 : (Wide)CLAMP(whole, -0x1p65L, 0x1p65L);
            const bool fits = !isnan(whole) && value >= range.lowest && value <= range.highest;
            unfit |= (guint16)((!fits && !saturates) << lane);
        }
        lane_set(result, lane,
                 (guint64)(saturates ? CLAMP(value, range.lowest, range.highest) : value));
    }
    undefined_result(unfit, UNFIT_FLOAT, UNFIT_FLOAT_ADVICE);
    return true;
}

// CPUs multiply all 32 bits, and GPUs only the low 24.
static bool multiply_24_bits(LLVMValueRef call, const char *name, SimValue result)
{
    const char code = scalar_code(call, name);
    const Range range = range_of(24, is_signed(code));
    guint16 unfit = 0;
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const Wide a = integer_arg(call, 0, lane, code), b = integer_arg(call, 1, lane, code);
        unfit |= (guint16)((MIN(a, b) < range.lowest || MAX(a, b) > range.highest) << lane);
        const Wide addend = g_str_equal(name, "mad24") ? integer_arg(call, 2, lane, code) : 0;
        lane_set(result, lane, (guint64)(a * b + addend));
    }
    undefined_result(unfit,
                     "gives mul24 or mad24 a factor that does not fit in 24 bits, which each "
                     "device treats its own way",
                     "Use the * operator.");
    return true;
}

void override_each(const char *names, SimBuiltin builtin)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++)
        sim_override(*name, builtin);
}

void builtins_install(void)
{
    override_each("min max clamp", min_max_clamp);
    override_each("add_sat sub_sat mad_sat", saturate);
    override_each("mul24 mad24", multiply_24_bits);
    override_each("convert_char* convert_short* convert_int* convert_long* convert_u*",
                  convert_to_integer);
    override_each("sinpi cospi tanpi", half_turns);
    sim_override("bitselect", select_bits);
    sim_override("isnormal", is_normal);
    sim_override("ldexp", scale_by_power);
    sim_override("cross", cross_product);
}
