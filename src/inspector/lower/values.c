// LLVM's types, constants, variables and parameters as scalars.
#include "inspector/lower/accesses.h"
#include "inspector/machine/functions.h"

#include <llvm-c/Target.h>
#include <string.h>

enum { MOST_VARIABLES = 60000 };

ScalarType scalar_type(Builder *builder, LLVMTypeRef type)
{
    type = component_type(type);
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (is_floating(type))
        return (ScalarType){(guint8)(8 * type_bytes(builder->program->module, type)), true};
    if (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64)
        return (ScalarType){(guint8)LLVMGetIntTypeWidth(type), false};
    if (kind != LLVMPointerTypeKind && kind != LLVMTargetExtTypeKind)
        unsupported(builder, "a value of this type");
    return TYPE_LONG;
}

unsigned member_count(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind:
        return LLVMCountStructElementTypes(type);
    case LLVMArrayTypeKind:
        return (unsigned)LLVMGetArrayLength2(type);
    case LLVMVectorTypeKind:
        return LLVMGetVectorSize(type);
    default:
        return 0;
    }
}

bool is_scalar_type(LLVMTypeRef type)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && kind != LLVMVectorTypeKind &&
           kind != LLVMVoidTypeKind;
}

guint64 member_offset(const Builder *builder, LLVMTypeRef type, unsigned index)
{
    LLVMModuleRef module = builder->program->module;
    return LLVMGetTypeKind(type) == LLVMStructTypeKind
               ? LLVMOffsetOfElement(LLVMGetModuleDataLayout(module), type, index)
               : index * type_bytes(module, LLVMGetElementType(type));
}

static void add_parts(Builder *builder, LLVMTypeRef type, guint64 offset, GArray *parts)
{
    if (is_scalar_type(type)) {
        const Part part = {(guint32)offset, scalar_type(builder, type)};
        g_array_append_val(parts, part);
    }
    for (unsigned i = 0; i < member_count(type); i++)
        add_parts(builder, member_type(type, i), offset + member_offset(builder, type, i), parts);
}

GArray *type_parts(Builder *builder, LLVMTypeRef type)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    add_parts(builder, type, 0, parts);
    return parts;
}

Value new_scalars(Builder *builder, ScalarKind kind, LLVMTypeRef type)
{
    g_autoptr(GArray) parts = type_parts(builder, type);
    const Value value = new_value(parts->len);
    for (guint i = 0; i < parts->len; i++)
        value.parts[i] = new_scalar(builder, kind, g_array_index(parts, Part, i).type);
    return value;
}

static Scalar scalar_constant(Builder *builder, LLVMValueRef value)
{
    const ScalarType type = scalar_type(builder, LLVMTypeOf(value));
    if (LLVMIsUndef(value))
        return undefined_constant(builder, type);
    if (LLVMIsAGlobalVariable(value))
        return constant(builder, type, (guint64)variable_number(builder, value) << OFFSET_BITS);
    if (LLVMIsNull(value))
        return constant(builder, type, 0);
    if (LLVMIsAConstantFP(value))
        value = LLVMConstBitCast(
            value, LLVMIntTypeInContext(LLVMGetTypeContext(LLVMTypeOf(value)), type.bits));
    if (LLVMIsAConstantInt(value) && builder->findings->len == 0)
        return constant(builder, type, LLVMConstIntGetZExtValue(value));
    unsupported(builder,
                LLVMIsAFunction(value) ? "a pointer to a function" : "a constant of this kind");
    return constant(builder, type, 0);
}

static Value lower_constant(Builder *builder, LLVMValueRef value)
{
    if (LLVMIsAConstantExpr(value))
        return lower_expression(builder, value);
    LLVMTypeRef type = LLVMTypeOf(value);
    if (is_scalar_type(type))
        return value_from(scalar_constant(builder, value));
    GArray *scalars = g_array_new(FALSE, FALSE, sizeof(Scalar));
    for (unsigned i = 0; i < member_count(type); i++) {
        const Value member = lower_constant(builder, LLVMGetAggregateElement(value, i));
        g_array_append_vals(scalars, member.parts, member.count);
    }
    const guint count = scalars->len;
    return (Value){count, (Scalar *)g_array_free(scalars, FALSE)};
}

static void write_constant(Builder *builder, LLVMValueRef value, guint8 *bytes)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMIsNull(value) || LLVMIsUndef(value))
        return;
    for (unsigned i = 0; i < member_count(type); i++)
        write_constant(builder, LLVMGetAggregateElement(value, i),
                       bytes + member_offset(builder, type, i));
    if (!is_scalar_type(type))
        return;
    const Scalar scalar = lower_constant(builder, value).parts[0];
    guint64 bits = 0;
    if (!is_constant(builder, scalar, &bits))
        unsupported(builder, "a variable with such a first value");
    memcpy(bytes, &bits, scalar_bytes(scalar.type));
}

static guint32 add_variable(Builder *builder, Variable variable)
{
    GArray *variables = builder->program->variables;
    if (variables->len == MOST_VARIABLES)
        unsupported(builder, "a kernel with so many variables");
    variable.size = type_bytes(builder->program->module, variable.type);
    variable.start = variable.space == SPACE_GLOBAL ? g_malloc0(variable.size + 1) : NULL;
    g_array_append_val(variables, variable);
    const guint32 number = variables->len;
    g_hash_table_insert(builder->program->numbers, variable.value, GUINT_TO_POINTER(number));
    if (variable.start && LLVMGetInitializer(variable.value))
        write_constant(builder, LLVMGetInitializer(variable.value), variable.start);
    return number;
}

guint32 variable_number(Builder *builder, LLVMValueRef value)
{
    const guint32 known = GPOINTER_TO_UINT(g_hash_table_lookup(builder->program->numbers, value));
    if (known)
        return known;
    if (LLVMIsAAllocaInst(value))
        return add_variable(builder, (Variable){value, LLVMGetAllocatedType(value), SPACE_PRIVATE});
    enum { CUDA_CONSTANT_SPACE = 4 };
    const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(value));
    const bool is_local = space == LOCAL_ADDRESS_SPACE;
    const bool is_constant = space == CUDA_CONSTANT_SPACE || LLVMIsGlobalConstant(value);
    const bool is_dynamic = is_local && LLVMIsDeclaration(value);
    // All that have no size of their own are the same memory.
    for (guint i = 0; is_dynamic && i < builder->program->variables->len; i++)
        if (g_array_index(builder->program->variables, Variable, i).is_dynamic)
            return i + 1;
    return add_variable(builder, (Variable){value, LLVMGlobalGetValueType(value),
                                            is_local ? SPACE_LOCAL : SPACE_GLOBAL,
                                            .is_dynamic = is_dynamic, .is_constant = is_constant});
}

void set_value(Builder *builder, LLVMValueRef value, Value scalars)
{
    g_hash_table_insert(builder->values, value, g_memdup2(&scalars, sizeof scalars));
}

Value value_of(Builder *builder, LLVMValueRef value)
{
    const Value *known = g_hash_table_lookup(builder->values, value);
    if (known)
        return *known;
    if (!LLVMIsAGlobalVariable(value))
        return lower_constant(builder, value);
    set_value(builder, value, lower_constant(builder, value));
    const Variable *variable =
        &g_array_index(builder->program->variables, Variable, variable_number(builder, value) - 1);
    builder->kernel->signature.local_bytes += variable->space == SPACE_LOCAL ? variable->size : 0;
    return value_of(builder, value);
}

Value operand_of(Builder *builder, unsigned index)
{
    return value_of(builder, LLVMGetOperand(builder->site, index));
}

Scalar scalar_operand(Builder *builder, unsigned index)
{
    return operand_of(builder, index).parts[0];
}

void lower_parameters(Builder *builder)
{
    LLVMValueRef function = builder->kernel->function;
    for (unsigned index = 0; index < LLVMCountParams(function); index++) {
        LLVMValueRef parameter = LLVMGetParam(function, index);
        LLVMTypeRef type = value_parameter_type(function, index);
        g_autoptr(GArray) parts = type_parts(builder, type);
        const Value given = new_scalars(builder, SCALAR_PRESET, type);
        for (guint i = 0; i < parts->len; i++) {
            Preset *preset = &facts_of(builder, given.parts[i])->preset;
            preset->parameter = (gint32)index;
            preset->bits = g_array_index(parts, Part, i).offset;
        }
        set_value(builder, parameter, given);
        if (type == LLVMTypeOf(parameter))
            continue;
        // Each work-item gets a copy of a struct.
        const guint64 number = add_variable(builder, (Variable){parameter, type, SPACE_PRIVATE});
        const Scalar copy = constant(builder, TYPE_LONG, number << OFFSET_BITS);
        set_value(builder, parameter, value_from(copy));
        store_parts(builder, (Place){parameter, copy, 1}, parts, given);
    }
}
