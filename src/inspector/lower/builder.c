#include "inspector/lower/builder.h"

#include "inspector/lower/trace.h"
#include "inspector/machine/functions.h"

#include <string.h>

ScalarFacts *facts_of(const Builder *builder, Scalar scalar)
{
    return &g_array_index(builder->scalars, ScalarFacts, scalar.id);
}

Draft *current_draft(const Builder *builder)
{
    return builder->drafts->pdata[builder->drafts->len - 1];
}

guint32 start_draft(Builder *builder)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){g_array_new(FALSE, FALSE, sizeof(Op)), g_array_new(FALSE, FALSE, sizeof(Op)),
                     g_array_new(FALSE, FALSE, sizeof(Edge)), EXIT_UNREACHABLE};
    g_ptr_array_add(builder->drafts, draft);
    return builder->drafts->len - 1;
}

Scalar new_scalar(Builder *builder, ScalarKind kind, ScalarType type)
{
    const ScalarFacts facts = {kind, builder->drafts->len - 1, {.type = type, .parameter = -1}};
    g_array_append_val(builder->scalars, facts);
    return (Scalar){builder->scalars->len - 1, type};
}

Value new_value(guint32 count)
{
    return (Value){count, g_malloc0((count + 1) * sizeof(Scalar))};
}

Value value_from(Scalar only)
{
    return (Value){1, g_memdup2(&only, sizeof only)};
}

void unsupported(Builder *builder, const char *what)
{
    if (builder->findings->len == 0)
        findings_add(builder->findings, VERDICT_UNSUPPORTED, line_of(builder->site),
                     "The inspector cannot run %s.", what);
}

Scalar constant(Builder *builder, ScalarType type, guint64 bits)
{
    bits &= low_bits(type.bits);
    const guint64 key[] = {bits, type.bits > 32};
    g_autoptr(GBytes) name = g_bytes_new(key, sizeof key);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(builder->constants, name, NULL, &known))
        return (Scalar){GPOINTER_TO_UINT(known), type};
    const Scalar scalar = new_scalar(builder, SCALAR_PRESET, type);
    facts_of(builder, scalar)->preset.bits = bits;
    g_hash_table_insert(builder->constants, g_steal_pointer(&name), GUINT_TO_POINTER(scalar.id));
    return scalar;
}

Scalar real_constant(Builder *builder, ScalarType type, double number)
{
    return constant(builder, type, real_to_bits(number, type, ROUND_NEAREST));
}

Scalar undefined_constant(Builder *builder, ScalarType type)
{
    const Scalar scalar = new_scalar(builder, SCALAR_PRESET, type);
    facts_of(builder, scalar)->preset.is_undefined = true;
    return scalar;
}

bool is_constant(const Builder *builder, Scalar scalar, guint64 *bits)
{
    const ScalarFacts *facts = facts_of(builder, scalar);
    if (bits)
        *bits = facts->preset.bits;
    return facts->kind == SCALAR_PRESET && facts->preset.parameter < 0 &&
           !facts->preset.is_undefined;
}

Op make_op(Builder *builder, Op op, Value results, Value inputs)
{
    if (results.count + inputs.count > G_MAXUINT16)
        unsupported(builder, "a value of this size");
    op.results = (guint16)results.count;
    op.inputs = (guint16)inputs.count;
    op.operands = g_malloc0((results.count + inputs.count + 1) * sizeof(Operand));
    for (guint32 i = 0; i < results.count; i++)
        op.operands[i] = results.parts[i].id;
    for (guint32 i = 0; i < inputs.count; i++)
        op.operands[results.count + i] = inputs.parts[i].id;
    op.is_wide = inputs.count > 0 && inputs.parts[0].type.bits > 32;
    op.steps = MAX(op.steps, STEPS_PLAIN);
    op.site = builder->site;
    return op;
}

Op *emit(Builder *builder, Op op, Value results, Value inputs)
{
    GArray *ops = current_draft(builder)->ops;
    op = make_op(builder, op, results, inputs);
    const guint index = g_array_append_val(ops, op)->len - 1;
    if (builder->program->traced && (op.reads || op.writes))
        lower_traced_access(builder, op);
    return &g_array_index(ops, Op, index);
}

Scalar emit_one(Builder *builder, Op op, ScalarType type, Value inputs)
{
    const Scalar result = new_scalar(builder, SCALAR_COMPUTED, type);
    emit(builder, op, SCALARS(result), inputs);
    return result;
}

void emit_pause(Builder *builder, Exit exit, Op op, Value results, Value inputs)
{
    Draft *draft = current_draft(builder);
    draft->exit = exit;
    draft->end = make_op(builder, op, results, inputs);
    // A warp call's value follows its mask.
    draft->end.is_wide = inputs.count > 1 && inputs.parts[1].type.bits > 32;
    const Edge onward = {start_draft(builder)};
    g_array_append_val(draft->edges, onward);
}
