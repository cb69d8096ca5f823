// Which lanes of an instruction's result are undefined.
#include "worker/inspector/state.h"

#include <math.h>

static unsigned lanes_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
}

// Gives lane `to` of the result the taint of one lane of an operand.
static void take_lane(Taint *result, unsigned to, const Item *item, LLVMValueRef instruction,
                      unsigned operand_index, guint64 from)
{
    LLVMValueRef operand = LLVMGetOperand(instruction, operand_index);
    const Taint taint = taint_of(item, operand);
    if (!(taint.lanes >> (from % lanes_of(operand)) & 1))
        return;
    result->lanes |= (guint16)(1U << to);
    result->origin = taint.origin;
}

// Lane by lane where an operand is as wide as the result, and from all its lanes otherwise.
static void take_all(Taint *result, unsigned lane, const Item *item, LLVMValueRef instruction,
                     unsigned lanes)
{
    const unsigned count = LLVMIsACallInst(instruction) ? LLVMGetNumArgOperands(instruction)
                                                        : (unsigned)LLVMGetNumOperands(instruction);
    for (unsigned i = 0; i < count; i++) {
        const unsigned width = lanes_of(LLVMGetOperand(instruction, i));
        for (unsigned from = 0; from < width; from++)
            if (width != lanes || from == lane)
                take_lane(result, lane, item, instruction, i, from);
    }
}

static void take_builtin(Taint *taint, unsigned lane, const Item *item, LLVMValueRef call,
                         unsigned lanes)
{
    const char *name = builtin_name(call);
    if (g_str_equal(name, "select")) {
        const gint64 choice = lane_signed(operand_value(call, 2), lane);
        take_lane(taint, lane, item, call, lanes > 1 ? choice < 0 : choice != 0, lane);
        take_lane(taint, lane, item, call, 2, lane);
    } else if (g_str_has_prefix(name, "shuffle")) {
        const unsigned sources = LLVMGetNumArgOperands(call) - 1;
        const guint64 index = lane_unsigned(operand_value(call, sources), lane);
        const unsigned width = lanes_of(LLVMGetOperand(call, 0));
        take_lane(taint, lane, item, call, (unsigned)(index / width % MAX(sources, 1)), index);
        take_lane(taint, lane, item, call, sources, lane);
    } else if (g_str_has_suffix(name, "normalize")) {
        take_all(taint, lane, item, call, 0);
    } else if (g_str_equal(name, "cross")) {
        for (unsigned i = 0; i < 4 && lane < 3; i++)
            take_lane(taint, lane, item, call, i % 2, (lane + 1 + i / 2) % 3);
    } else {
        take_all(taint, lane, item, call, lanes);
    }
}

// An integer `x & 0` or `x * 0` is 0 whatever x is.
static bool is_masked_off(const Item *item, LLVMValueRef instruction, unsigned lane)
{
    for (unsigned i = 0; i < 2; i++) {
        Taint taint = {0};
        take_lane(&taint, lane, item, instruction, i, lane);
        if (!taint.lanes && lane_unsigned(operand_value(instruction, i), lane) == 0)
            return true;
    }
    return false;
}

static void take_for_lane(Taint *taint, unsigned lane, const Item *item, LLVMValueRef instruction,
                          LLVMOpcode opcode, unsigned lanes)
{
    const unsigned width = lanes_of(LLVMGetOperand(instruction, 0));
    switch (opcode) {
    case LLVMExtractElement:
        take_lane(taint, 0, item, instruction, 0, lane_unsigned(operand_value(instruction, 1), 0));
        break;
    case LLVMInsertElement:
        take_lane(taint, lane, item, instruction,
                  lane == lane_unsigned(operand_value(instruction, 2), 0), lane);
        break;
    case LLVMShuffleVector: {
        const int from = LLVMGetMaskValue(instruction, lane);
        if (from >= 0)
            take_lane(taint, lane, item, instruction, (unsigned)from >= width, (unsigned)from);
        break;
    }
    case LLVMSelect:
        take_lane(taint, lane, item, instruction,
                  lane_unsigned(operand_value(instruction, 0), lane) ? 1 : 2, lane);
        take_lane(taint, lane, item, instruction, 0, lane);
        break;
    case LLVMBitCast:
        for (unsigned from = lane * width / lanes; from * lanes < (lane + 1) * width; from++)
            take_lane(taint, lane, item, instruction, 0, from);
        break;
    case LLVMCall:
        take_builtin(taint, lane, item, instruction, lanes);
        break;
    default:
        if ((opcode != LLVMAnd && opcode != LLVMMul) || !is_masked_off(item, instruction, lane))
            take_all(taint, lane, item, instruction, lanes);
    }
}

Taint taint_of_result(const Item *item, LLVMValueRef instruction, LLVMOpcode opcode,
                      SimValue result)
{
    Taint taint = {0};
    for (unsigned lane = 0; lane < result.lanes; lane++)
        take_for_lane(&taint, lane, item, instruction, opcode, result.lanes);
    return taint;
}

static bool is_undefined(LLVMValueRef instruction, LLVMOpcode opcode, SimValue result,
                         unsigned lane)
{
    if (opcode != LLVMFPToSI && opcode != LLVMFPToUI)
        return lane_unsigned(operand_value(instruction, 1), lane) == 0;
    const double whole = trunc(lane_float(operand_value(instruction, 0), lane));
    const double limit = ldexp(1, 8 * (int)result.size - (opcode == LLVMFPToSI));
    return !(whole < limit && whole >= (opcode == LLVMFPToSI ? -limit : 0));
}

static Taint taint_of_variable(LLVMValueRef start)
{
    const bool is_result = strstr(value_name(start), RESULT_SUFFIX) != NULL;
    g_autofree char *name = describe_variable(start);
    g_autofree char *what =
        g_strdup_printf(is_result ? "The function `%s` ends without returning a value"
                                  : "The variable `%s` is used while it has no value",
                        name);
    return taint_from(NULL, start, VERDICT_UNINITIALIZED, what,
                      is_result
                          ? "End every path through it with a return statement."
                          : "Give it a value on every path, for instance where it is declared.");
}

Taint taint_of_operation(const Item *item, LLVMValueRef instruction, LLVMOpcode opcode,
                         SimValue result)
{
    if (opcode == LLVMFreeze)
        return taint_of_variable(instruction);
    const bool converts = opcode == LLVMFPToSI || opcode == LLVMFPToUI;
    if (!converts && opcode != LLVMSDiv && opcode != LLVMUDiv && opcode != LLVMSRem &&
        opcode != LLVMURem)
        return (Taint){0};
    guint16 lanes = 0;
    for (unsigned lane = 0; lane < result.lanes; lane++)
        lanes |= (guint16)(is_undefined(instruction, opcode, result, lane) << lane);
    if (!lanes)
        return (Taint){0};
    // CPUs and GPUs give different values for both.
    const Taint taint = taint_from(
        item, instruction, VERDICT_WRONG_OUTPUT,
        converts ? UNFIT_FLOAT : "divides an integer by zero, which has no defined result",
        converts ? UNFIT_FLOAT_ADVICE : "Test the divisor first.");
    return (Taint){lanes, taint.origin};
}
