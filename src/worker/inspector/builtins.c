// Built-ins that Oclgrind computes wrongly, or without checking bounds. The sweep in
// tests/test_builtins.c compares every built-in with PoCL's.
#include "worker/inspector/state.h"

#include <float.h>
#include <math.h>
#include <string.h>

__extension__ typedef __int128 Wide;

// The first parameter's scalar type, as its mangled name spells it: 'i' for int, 'j' for uint.
static char scalar_code(LLVMValueRef call, const char *name)
{
    size_t length = 0;
    const char *code = strstr(LLVMGetValueName2(LLVMGetCalledValue(call), &length), name);
    code += strlen(name);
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
    const Wide highest = ((Wide)1 << (8 * result.size - is_signed(code))) - 1;
    const Wide lowest = is_signed(code) ? -highest - 1 : 0;
    for (unsigned lane = 0; lane < result.lanes; lane++) {
        const Wide a = integer_arg(call, 0, lane, code), b = integer_arg(call, 1, lane, code);
        Wide value = name[0] == 'a' ? a + b : a - b;
        if (name[0] == 'm' &&
            (__builtin_mul_overflow(a, b, &value) ||
             __builtin_add_overflow(value, integer_arg(call, 2, lane, code), &value)))
            value = highest;
        lane_set(result, lane, (guint64)CLAMP(value, lowest, highest));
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

static bool sampler_has_addressing(LLVMValueRef call)
{
    const guint64 addressing_bits = 0xE;
    LLVMValueRef sampler = GSIZE_TO_POINTER(lane_unsigned(operand_value(call, 1), 0));
    return (LLVMConstIntGetZExtValue(sampler) & addressing_bits) != 0;
}

// Oclgrind lets a pixel outside the image read as zero, or land in the next row.
static bool check_pixel(LLVMValueRef call, const char *name, SimValue result G_GNUC_UNUSED)
{
    const bool sampled = name[0] == 'r' && LLVMGetNumArgOperands(call) == 3;
    LLVMValueRef place = LLVMGetOperand(call, sampled ? 2 : 1);
    LLVMTypeRef type = LLVMTypeOf(place);
    type = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || (sampled && sampler_has_addressing(call)))
        return false;
    guint64 size[3];
    sim_image_size(LLVMGetOperand(call, 0), size);
    const SimValue coordinates = sim_operand(place);
    for (unsigned axis = 0; axis < MIN(coordinates.lanes, 3); axis++) {
        const gint64 at = lane_signed(coordinates, axis);
        if (at >= 0 && (guint64)at < size[axis])
            continue;
        g_autofree char *who = describe_item(item_identity(inspection.item->index));
        report(
            VERDICT_OUT_OF_BOUNDS, call, NULL,
            "Compare the coordinate with the image's size. A read can use a sampler that clamps.",
            "%s %s the pixel at %c = %ld, but the image has %lu along that axis.", who,
            name[0] == 'r' ? "reads" : "writes", "xyz"[axis], at, size[axis]);
        inspection.stopped = true;
        return true;
    }
    return false;
}

void builtins_install(void)
{
    static const struct {
        const char *names;
        SimBuiltin builtin;
    } table[] = {
        {"min max clamp", min_max_clamp},
        {"add_sat sub_sat mad_sat", saturate},
        {"bitselect", select_bits},
        {"isnormal", is_normal},
        {"ldexp", scale_by_power},
        {"cross", cross_product},
        {"read_imagef read_imagei read_imageui write_imagef write_imagei write_imageui",
         check_pixel},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_auto(GStrv) names = g_strsplit(table[i].names, " ", -1);
        for (char **name = names; *name; name++)
            sim_override(*name, table[i].builtin);
    }
}
