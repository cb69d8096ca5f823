// Lowers LLVM's own instructions.
#include "inspector/lower/accesses.h"
#include "inspector/lower/calls.h"
#include "inspector/lower/conversions.h"
#include "inspector/prepare/atomic.h"

#include <string.h>

static Scalar divide(Builder *builder, Operation operation, Scalar a, Scalar b)
{
    static const Cause by_zero = {"divides an integer by zero, which has no defined result",
                                  "Test the divisor first."};
    static const Cause too_large = {"divides the lowest integer by -1, which has no defined result",
                                    "Divide in a wider type, or treat that case apart."};
    const ScalarType type = a.type;
    const bool is_signed = operations[operation].is_signed;
    guint64 known = 0;
    if (is_constant(builder, b, &known) && known != 0 && known != low_bits(type.bits))
        return !is_signed && (known & (known - 1)) == 0
                   ? divide_by_shifting(builder, operation, a, known)
                   : APPLY(builder, operation, a, b);
    const Scalar is_zero = APPLY(builder, DO_EQUAL, b, constant(builder, type, 0));
    Scalar overflows = constant(builder, TYPE_BOOL, 0), unsafe = is_zero;
    if (is_signed) {
        overflows =
            APPLY(builder, DO_AND,
                  APPLY(builder, DO_EQUAL, a, constant(builder, type, ~low_bits(type.bits - 1U))),
                  APPLY(builder, DO_EQUAL, b, constant(builder, type, G_MAXUINT64)));
        unsafe = APPLY(builder, DO_OR, is_zero, overflows);
    }
    Scalar result = APPLY(builder, operation, a,
                          APPLY(builder, DO_SELECT, unsafe, constant(builder, type, 1), b));
    result = undefined_if(builder, result, is_zero, &by_zero);
    return is_signed ? undefined_if(builder, result, overflows, &too_large) : result;
}

static Scalar compare_integers(Builder *builder, LLVMValueRef comparison, Scalar a, Scalar b)
{
    static const Cause apart = {
        "asks which of two buffers lies first, which differs from one device to the next",
        "Compare only pointers into the same buffer."};
    static const struct {
        Operation operation;
        bool swaps;
    } forms[] = {
        {DO_EQUAL},       {DO_UNEQUAL},       {DO_LESS, true},        {DO_AT_MOST, true},
        {DO_LESS},        {DO_AT_MOST},       {DO_LESS_SIGNED, true}, {DO_AT_MOST_SIGNED, true},
        {DO_LESS_SIGNED}, {DO_AT_MOST_SIGNED}};
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    const bool swaps = forms[predicate - LLVMIntEQ].swaps;
    guint64 known = 1;
    // Otherwise the counter of a loop `while (unsigned_i >= 0)` would seem to steer it.
    if (predicate == LLVMIntUGE && is_constant(builder, b, &known) && known == 0)
        return constant(builder, TYPE_BOOL, 1);
    const Scalar truth =
        APPLY(builder, forms[predicate - LLVMIntEQ].operation, swaps ? b : a, swaps ? a : b);
    if (predicate <= LLVMIntNE ||
        LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(comparison, 0))) != LLVMPointerTypeKind)
        return truth;
    const Scalar half = constant(builder, TYPE_LONG, (guint64)1 << (OFFSET_BITS - 1));
    const Scalar gap = APPLY(builder, DO_ADD, APPLY(builder, DO_SUBTRACT, a, b), half);
    return undefined_if(
        builder, truth,
        APPLY(builder, DO_LESS, constant(builder, TYPE_LONG, low_bits(OFFSET_BITS)), gap), &apart);
}

Scalar compare_reals(Builder *builder, LLVMRealPredicate predicate, Scalar a, Scalar b)
{
    switch (predicate) {
    case LLVMRealPredicateFalse:
        return constant(builder, TYPE_BOOL, 0);
    case LLVMRealOEQ:
        return APPLY(builder, DO_FLOAT_EQUAL, a, b);
    case LLVMRealUNE:
        return APPLY(builder, DO_FLOAT_UNEQUAL, a, b);
    case LLVMRealOGT:
        return APPLY(builder, DO_FLOAT_LESS, b, a);
    case LLVMRealOGE:
        return APPLY(builder, DO_FLOAT_AT_MOST, b, a);
    case LLVMRealOLT:
        return APPLY(builder, DO_FLOAT_LESS, a, b);
    case LLVMRealOLE:
        return APPLY(builder, DO_FLOAT_AT_MOST, a, b);
    case LLVMRealONE:
        return APPLY(builder, DO_OR, APPLY(builder, DO_FLOAT_LESS, a, b),
                     APPLY(builder, DO_FLOAT_LESS, b, a));
    case LLVMRealORD:
        return negate_bool(builder, APPLY(builder, DO_OR, is_nan(builder, a), is_nan(builder, b)));
    default: // LLVM numbers each predicate's opposite from the other end
        return negate_bool(builder,
                           compare_reals(builder, LLVMRealPredicateTrue - predicate, a, b));
    }
}

static Scalar lower_binary(Builder *builder, LLVMValueRef at, Scalar a, Scalar b)
{
    static const Operation plain[] = {[LLVMAdd] = DO_ADD,
                                      [LLVMSub] = DO_SUBTRACT,
                                      [LLVMMul] = DO_MULTIPLY,
                                      [LLVMUDiv] = DO_DIVIDE,
                                      [LLVMSDiv] = DO_DIVIDE_SIGNED,
                                      [LLVMURem] = DO_REMAINDER,
                                      [LLVMSRem] = DO_REMAINDER_SIGNED,
                                      [LLVMShl] = DO_SHIFT_LEFT,
                                      [LLVMLShr] = DO_SHIFT_RIGHT,
                                      [LLVMAShr] = DO_SHIFT_RIGHT_SIGNED,
                                      [LLVMAnd] = DO_AND,
                                      [LLVMOr] = DO_OR,
                                      [LLVMXor] = DO_XOR,
                                      [LLVMFAdd] = DO_FLOAT_ADD,
                                      [LLVMFSub] = DO_FLOAT_SUBTRACT,
                                      [LLVMFMul] = DO_FLOAT_MULTIPLY,
                                      [LLVMFDiv] = DO_FLOAT_DIVIDE};
    const LLVMOpcode opcode = opcode_of(at);
    if (opcode == LLVMFRem)
        return call_real_function(builder, "fmod", a.type, SCALARS(a, b));
    Operation operation = plain[opcode];
    if (operation >= DO_DIVIDE && operation <= DO_REMAINDER_SIGNED)
        return divide(builder, operation, a, b);
    if (operation <= DO_MULTIPLY && LLVMIsAInstruction(at) && LLVMGetNSW(at))
        operation += DO_ADD_SIGNED - DO_ADD;
    const Scalar result = APPLY(builder, operation, a, b);
    return opcode == LLVMFDiv ? inexact(builder, result, "division", &b) : result;
}

static Scalar lower_component(Builder *builder, LLVMValueRef at, const Scalar inputs[3])
{
    const LLVMOpcode opcode = opcode_of(at);
    const ScalarType type = scalar_type(builder, LLVMTypeOf(at));
    if (opcode >= LLVMAdd && opcode <= LLVMXor)
        return lower_binary(builder, at, inputs[0], inputs[1]);
    switch (opcode) {
    case LLVMICmp:
        return compare_integers(builder, at, inputs[0], inputs[1]);
    case LLVMFCmp:
        return compare_reals(builder, LLVMGetFCmpPredicate(at), inputs[0], inputs[1]);
    case LLVMFNeg:
        return APPLY(builder, DO_XOR, inputs[0],
                     constant(builder, type, ~low_bits(type.bits - 1U)));
    case LLVMPtrToInt:
        return resize(builder, pointer_to_integer(builder, inputs[0]), type.bits, false);
    case LLVMIntToPtr:
        return integer_to_pointer(builder, inputs[0]);
    case LLVMAddrSpaceCast:
        return inputs[0];
    default:
        if (opcode < LLVMTrunc || opcode > LLVMFPExt)
            unsupported(builder, "an instruction of this kind");
        return convert(builder, inputs[0],
                       (Conversion){type, opcode == LLVMSExt || opcode == LLVMSIToFP,
                                    opcode == LLVMFPToSI,
                                    .rounding = type.is_float ? ROUND_NEAREST : ROUND_TO_ZERO});
    }
}

static Value lower_address(Builder *builder, LLVMValueRef at)
{
    Scalar address = value_of(builder, LLVMGetOperand(at, 0)).parts[0];
    LLVMTypeRef type = LLVMGetGEPSourceElementType(at);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(at); i++) {
        LLVMValueRef index = LLVMGetOperand(at, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            const unsigned member = (unsigned)LLVMConstIntGetZExtValue(index);
            address = offset_pointer(
                builder, address,
                constant(builder, TYPE_LONG, member_offset(builder, type, member)), 1);
            type = member_type(type, member);
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        address = offset_pointer(builder, address, value_of(builder, index).parts[0],
                                 type_bytes(builder->program->module, type));
    }
    return value_from(address);
}

Value lower_expression(Builder *builder, LLVMValueRef at)
{
    if (opcode_of(at) == LLVMGetElementPtr)
        return lower_address(builder, at);
    const Value first = value_of(builder, LLVMGetOperand(at, 0));
    if (opcode_of(at) == LLVMBitCast)
        return reinterpret(builder, first, LLVMTypeOf(at));
    Value operands[3] = {first, first, first};
    const unsigned count = MIN((unsigned)LLVMGetNumOperands(at), G_N_ELEMENTS(operands));
    for (unsigned i = 1; i < count; i++)
        operands[i] = value_of(builder, LLVMGetOperand(at, i));
    const Value result = new_value(operands[count - 1].count);
    for (guint32 part = 0; part < result.count && builder->findings->len == 0; part++) {
        Scalar inputs[3] = {0};
        for (unsigned i = 0; i < count; i++)
            inputs[i] = operands[i].parts[operands[i].count > 1 ? part : 0];
        result.parts[part] = opcode_of(at) == LLVMSelect
                                 ? apply(builder, DO_SELECT, (Value){3, inputs})
                                 : lower_component(builder, at, inputs);
    }
    return result;
}

static Value copy_of(Value value)
{
    return (Value){value.count, g_memdup2(value.parts, value.count * sizeof(Scalar))};
}

static Value insert_component(Builder *builder)
{
    const Value vector = copy_of(operand_of(builder, 0));
    const Scalar component = scalar_operand(builder, 1), index = scalar_operand(builder, 2);
    check_index(builder, index, vector.count, NULL);
    guint64 known = 0;
    for (guint32 i = 0; i < vector.count; i++) {
        if (is_constant(builder, index, &known))
            vector.parts[i] = known == i ? component : vector.parts[i];
        else
            vector.parts[i] =
                APPLY(builder, DO_SELECT,
                      APPLY(builder, DO_EQUAL, index, constant(builder, index.type, i)), component,
                      vector.parts[i]);
    }
    return vector;
}

static Value shuffle_components(Builder *builder)
{
    const Value sources[] = {operand_of(builder, 0), operand_of(builder, 1)};
    const Value result = new_value(LLVMGetNumMaskElements(builder->site));
    for (guint32 i = 0; i < result.count; i++) {
        const int from = LLVMGetMaskValue(builder->site, i);
        result.parts[i] =
            from < 0
                ? undefined_constant(builder, sources[0].parts[0].type)
                : sources[(guint32)from / sources[0].count].parts[(guint32)from % sources[0].count];
    }
    return result;
}

// The scalars of `whole` that an `extractvalue` or an `insertvalue` names.
static Value named_member(Builder *builder, Value whole)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(builder->site, 0));
    for (unsigned level = 0; level < LLVMGetNumIndices(builder->site); level++) {
        const unsigned index = LLVMGetIndices(builder->site)[level];
        whole.count = 0;
        for (unsigned i = 0; i <= index; i++) {
            g_autoptr(GArray) parts = type_parts(builder, member_type(type, i));
            whole = (Value){parts->len, whole.parts + whole.count};
        }
        type = member_type(type, index);
    }
    return whole;
}

static Value insert_member(Builder *builder)
{
    const Value whole = copy_of(operand_of(builder, 0)), member = named_member(builder, whole);
    memcpy(member.parts, operand_of(builder, 1).parts, member.count * sizeof(Scalar));
    return whole;
}

// A `freeze` stands for a variable that has no value; see prepare/variables.c.
static Value lower_no_value(Builder *builder)
{
    const Value value = new_scalars(builder, SCALAR_COMPUTED, LLVMTypeOf(builder->site));
    for (guint32 i = 0; i < value.count; i++)
        emit(builder, (Op){run_no_value, .number = i}, SCALARS(value.parts[i]), NO_SCALARS);
    return value;
}

Value lower_instruction(Builder *builder)
{
    LLVMValueRef at = builder->site;
    if (atomic_of(at).operation)
        return lower_atomic(builder);
    switch (opcode_of(at)) {
    case LLVMAlloca:
        if (!LLVMIsAConstantInt(LLVMGetOperand(at, 0)))
            unsupported(builder, "an array whose size is not a constant");
        return value_from(
            constant(builder, TYPE_LONG, (guint64)variable_number(builder, at) << OFFSET_BITS));
    case LLVMLoad:
        return lower_load(builder);
    case LLVMStore:
        lower_store(builder);
        return NO_SCALARS;
    case LLVMCall:
        return lower_call(builder);
    case LLVMFreeze:
        return lower_no_value(builder);
    case LLVMExtractElement:
        check_index(builder, scalar_operand(builder, 1), operand_of(builder, 0).count, NULL);
        return value_from(choose(builder, operand_of(builder, 0), scalar_operand(builder, 1)));
    case LLVMInsertElement:
        return insert_component(builder);
    case LLVMShuffleVector:
        return shuffle_components(builder);
    case LLVMExtractValue:
        return named_member(builder, operand_of(builder, 0));
    case LLVMInsertValue:
        return insert_member(builder);
    default:
        if (LLVMGetNumOperands(at) > 0)
            return lower_expression(builder, at);
        unsupported(builder, "an instruction of this kind");
        return NO_SCALARS;
    }
}
