#include "inspector/checks/steering.h"

#include "inspector/machine/collectives.h"

typedef struct {
    const Launch *launch;
    guint8 *needed[2]; // for each register of the two frames
    guint64 regions, written;
    GArray *kept;
} Search;

static guint8 *flag_of(const Search *search, Operand operand)
{
    return &search->needed[operand & OPERAND_KEPT][operand / sizeof(Register)];
}

static void need(Search *search, Operand operand)
{
    if (operand & OPERAND_KEPT && !*flag_of(search, operand))
        g_array_append_val(search->kept, operand);
    *flag_of(search, operand) = true;
}

// Works backwards through one operation. Its first `always` inputs steer in any case.
static void follow(Search *search, const Op *op, unsigned always)
{
    bool steers = false;
    for (unsigned i = 0; i < op->results; i++) {
        steers |= *flag_of(search, op->operands[i]);
        if (!(op->operands[i] & OPERAND_KEPT)) // before this it held another value
            *flag_of(search, op->operands[i]) = false;
    }
    const guint64 written = op->writes ? search->launch->reaches[op->writes->index] : 0;
    search->written |= written;
    steers |= (written & search->regions) != 0;
    if (steers && op->reads)
        search->regions |= search->launch->reaches[op->reads->index];
    always += !always && (op->reads || op->writes);
    for (unsigned i = 0; i < op->inputs && (steers || i < always); i++)
        need(search, op->operands[op->results + i]);
}

static void follow_block(Search *search, const Block *block)
{
    for (guint32 i = block->move_count; i-- > 0;)
        follow(search, &block->ops[block->op_count + i], 0);
    // The rounds that a barrier compares only ever count up.
    Op end = block->end;
    if (block->exit == EXIT_COLLECTIVE)
        end.inputs -= (guint16)((const Collective *)end.detail)->rounds;
    follow(search, &end, block->exit != EXIT_COLLECTIVE);
    for (guint32 i = block->op_count; i-- > 0;)
        follow(search, &block->ops[i], 0);
}

Steering steering_find(const Launch *launch, const guint8 *considered)
{
    const Kernel *kernel = launch->kernel;
    g_autofree guint8 *shared = g_malloc0(kernel->shared_size / sizeof(Register) + 1),
                      *kept = g_malloc0(kernel->kept_size / sizeof(Register) + 1);
    Search search = {launch, {shared, kept}, .kept = g_array_new(FALSE, FALSE, sizeof(Operand))};
    for (bool grows = true; grows;) {
        const guint64 regions = search.regions, count = search.kept->len;
        for (guint i = kernel->blocks->len; i-- > 0;)
            if (considered[i])
                follow_block(&search, &g_array_index(kernel->blocks, Block, i));
        grows = regions != search.regions || count != search.kept->len;
    }
    return (Steering){search.kept, search.regions & search.written};
}

void steering_clear(Steering *steering)
{
    g_clear_pointer(&steering->registers, g_array_unref);
}
