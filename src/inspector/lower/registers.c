// Gives each scalar a register, after dropping the operations whose results nobody uses.
//
// Every operation writes all 32 lanes of a register in the shared frame, which is used again as
// soon as the value is dead. A value that another block needs is then copied, for the active lanes
// only, into a register of the warp's own. So lanes that wait elsewhere lose nothing.
#include "inspector/lower/builder.h"

typedef struct {
    Builder *builder;
    guint32 block;
    GArray *free; // Operands in the shared frame
} Placing;

static ScalarFacts *operand_facts(const Builder *builder, const Op *op, unsigned index)
{
    return facts_of(builder, (Scalar){op->operands[index]});
}

static bool waits(const Draft *draft)
{
    return draft->exit == EXIT_WARP_CALL || draft->exit == EXIT_COLLECTIVE;
}

// A `position` of G_MAXUINT32 is after the block has ended.
static void note_uses(const Builder *builder, const Op *op, guint32 block, guint32 position)
{
    for (unsigned i = op->results; i < op->results + op->inputs; i++) {
        ScalarFacts *facts = operand_facts(builder, op, i);
        facts->uses++;
        if (facts->block != block || position == G_MAXUINT32)
            facts->leaves_block = true;
        else
            facts->last_use = MAX(facts->last_use, position);
    }
}

static bool is_needed(const Builder *builder, const Op *op)
{
    bool needed = op->has_effect;
    for (unsigned i = 0; i < op->results; i++)
        needed |= operand_facts(builder, op, i)->uses > 0;
    return needed;
}

// Backwards, since a value is computed before it is used. A dropped operation loses its handler.
static void find_uses(const Builder *builder)
{
    for (guint32 block = builder->drafts->len; block-- > 0;) {
        const Draft *draft = builder->drafts->pdata[block];
        for (guint i = 0; i < draft->moves->len; i++)
            note_uses(builder, &g_array_index(draft->moves, Op, i), block, draft->ops->len);
        note_uses(builder, &draft->end, block, waits(draft) ? G_MAXUINT32 : draft->ops->len);
        for (guint i = draft->ops->len; i-- > 0;) {
            Op *op = &g_array_index(draft->ops, Op, i);
            if (is_needed(builder, op))
                note_uses(builder, op, block, i);
            else
                op->run = NULL;
        }
    }
}

static Operand grow(guint32 *frame_size)
{
    *frame_size += sizeof(Register);
    return *frame_size - (Operand)sizeof(Register);
}

static void place_lasting(const Builder *builder)
{
    Kernel *kernel = builder->kernel;
    for (guint id = 0; id < builder->scalars->len; id++) {
        ScalarFacts *facts = facts_of(builder, (Scalar){id});
        if (facts->kind == SCALAR_PRESET && facts->uses > 0) {
            facts->preset.operand = facts->shared = grow(&kernel->shared_size);
            g_array_append_val(kernel->presets, facts->preset);
        } else if (facts->kind == SCALAR_KEPT || facts->leaves_block) {
            facts->kept = grow(&kernel->kept_size) | OPERAND_KEPT;
        }
    }
}

static Operand register_for(const Placing *placing, const ScalarFacts *facts, bool after_block)
{
    const bool is_near =
        facts->kind == SCALAR_COMPUTED && facts->block == placing->block && !after_block;
    return facts->kind == SCALAR_PRESET || is_near ? facts->shared : facts->kept;
}

static Op placed(const Placing *placing, const Op *op, bool after_block)
{
    Op copy = *op;
    copy.operands = g_new(Operand, op->results + op->inputs + 1U);
    for (unsigned i = 0; i < op->results + op->inputs; i++)
        copy.operands[i] =
            register_for(placing, operand_facts(placing->builder, op, i), after_block);
    return copy;
}

static void place_op(Placing *placing, const Op *op, guint32 position, GArray *ops)
{
    const Builder *builder = placing->builder;
    GArray *free = placing->free;
    for (unsigned i = 0; i < op->results; i++) {
        operand_facts(builder, op, i)->shared = free->len
                                                    ? g_array_index(free, Operand, free->len - 1)
                                                    : grow(&builder->kernel->shared_size);
        g_array_set_size(free, free->len - (free->len > 0));
    }
    const Op done = placed(placing, op, false);
    g_array_append_val(ops, done);
    for (unsigned i = 0; i < op->results + op->inputs; i++) {
        ScalarFacts *facts = operand_facts(builder, op, i);
        if (i < op->results && facts->leaves_block) {
            const Operand operands[] = {facts->kept, facts->shared};
            const Op keep = {run_keep,
                             g_memdup2(operands, sizeof operands),
                             1,
                             1,
                             .is_wide = facts->preset.type.bits > 32,
                             .steps = STEPS_PLAIN,
                             .site = op->site};
            g_array_append_val(ops, keep);
        }
        if (facts->kind == SCALAR_COMPUTED && facts->block == placing->block &&
            facts->last_use <= position) {
            g_array_append_val(free, facts->shared);
            facts->last_use = G_MAXUINT32; // it may be an operand twice
        }
    }
}

static Block place_block(Placing *placing, Draft *draft)
{
    GArray *ops = g_array_new(FALSE, FALSE, sizeof(Op));
    for (guint i = 0; i < draft->ops->len; i++)
        if (g_array_index(draft->ops, Op, i).run)
            place_op(placing, &g_array_index(draft->ops, Op, i), i, ops);
    Block block = {.op_count = ops->len,
                   .move_count = draft->moves->len,
                   .steps = MAX(draft->end.steps, STEPS_PLAIN),
                   .exit = draft->exit,
                   .end = placed(placing, &draft->end, waits(draft)),
                   .edge_count = draft->edges->len};
    for (guint i = 0; i < draft->moves->len; i++) {
        const Op move = placed(placing, &g_array_index(draft->moves, Op, i), false);
        g_array_append_val(ops, move);
    }
    for (guint i = 0; i < ops->len; i++)
        block.steps += g_array_index(ops, Op, i).steps;
    block.ops = (Op *)g_array_free(ops, FALSE);
    block.edges = (Edge *)g_array_free(draft->edges, FALSE);
    return block;
}

void place_registers(Builder *builder)
{
    Kernel *kernel = builder->kernel;
    find_uses(builder);
    place_lasting(builder);
    const Operand first_temporary = kernel->shared_size;
    g_autoptr(GArray) free = g_array_new(FALSE, FALSE, sizeof(Operand));
    for (guint32 index = 0; index < builder->drafts->len; index++) {
        g_array_set_size(free, 0);
        for (Operand end = kernel->shared_size; end > first_temporary;
             end -= (Operand)sizeof(Register)) {
            const Operand operand = end - (Operand)sizeof(Register);
            g_array_append_val(free, operand);
        }
        const Block block =
            place_block(&(Placing){builder, index, free}, builder->drafts->pdata[index]);
        g_array_append_val(kernel->blocks, block);
    }
}
