// Adds the tallies of accesses and blocks up, for each line of the source and for the whole run.
#include "compile/ir.h"
#include "inspector/checks/operations.h"
#include "inspector/checks/profile.h"

typedef struct {
    LineProfile profile;
    guint64 worst_excess[TRAFFIC_KINDS]; // of the access that each sample is from
    guint64 most_divergent;              // of the branch that `parted` is from
    guint64 block_runs, block_lanes;
    const Block *last_block;
} LineSum;

// `sums` has a LineSum for each line number.
static LineSum *sum_for(GHashTable *sums, LLVMValueRef site)
{
    const guint32 line = line_of(site) ? line_of(site) : line_in_kernel(site);
    LineSum *sum = g_hash_table_lookup(sums, GUINT_TO_POINTER(line));
    if (!sum) {
        sum = g_new0(LineSum, 1);
        sum->profile.line = line;
        g_hash_table_insert(sums, GUINT_TO_POINTER(line), sum);
    }
    return sum;
}

static void add_requests(LineSum *sum, Traffic traffic, const RequestTally *tally)
{
    LineProfile *line = &sum->profile;
    const guint64 excess = tally->cost - tally->least;
    line->counts[traffic_requests(traffic)] += tally->requests;
    line->counts[traffic_cost(traffic)] += traffic_is_local(traffic) ? excess : tally->cost;
    line->excess[traffic] += excess;
    line->runs += tally->requests;
    line->lanes += tally->lanes;
    if (excess > sum->worst_excess[traffic] || !line->worst[traffic].lanes) {
        sum->worst_excess[traffic] = excess;
        line->worst[traffic] = tally->worst;
    }
}

// By the names that clang gives to blocks.
static bool tests_loop(LLVMValueRef branch)
{
    const char *name = LLVMGetBasicBlockName(LLVMGetSuccessor(branch, 0));
    return g_str_has_prefix(name, "for.body") || g_str_has_prefix(name, "while.body") ||
           g_str_has_prefix(name, "do.body");
}

static void add_work(GHashTable *sums, const Block *block, const BlockTally *tally,
                     GHashTable *loaded, RunFacts *facts)
{
    LLVMValueRef last_site = NULL;
    for (const Op *op = block->ops; op < block->ops + block->op_count; op++) {
        if (!op->site || !line_of(op->site))
            continue;
        LineSum *sum = sum_for(sums, op->site);
        sum->profile.steps += tally->runs * MAX(op->steps, 1);
        if (op->site != last_site)
            operations_add(facts, loaded, op->site, tally->lanes);
        last_site = op->site;
        if (sum->last_block == block)
            continue;
        sum->last_block = block;
        sum->block_runs += tally->runs;
        sum->block_lanes += tally->lanes;
    }
}

static void add_branches(GHashTable *sums, const Block *block, const BlockTally *tally)
{
    LineSum *sum = sum_for(sums, block->end.site);
    LineProfile *line = &sum->profile;
    if (tally->divergent > sum->most_divergent) {
        sum->most_divergent = tally->divergent;
        line->parts_at_loop = tests_loop(block->end.site);
        line->parted[0] = tally->parted[0];
        line->parted[1] = tally->parted[1];
    }
    line->counts[COUNT_BRANCHES] += tally->runs;
    line->counts[COUNT_DIVERGENT_BRANCHES] += tally->divergent;
}

static void add_kernel(GHashTable *sums, const KernelTally *tally, const Machine *machine)
{
    const Kernel *kernel = tally->kernel;
    g_autoptr(GHashTable) loaded =
        machine->request->profiles ? loaded_values(kernel->function) : NULL;
    for (guint i = 0; i < kernel->blocks->len; i++) {
        const Block *block = &g_array_index(kernel->blocks, Block, i);
        if (tally->blocks[i].runs && loaded)
            add_work(sums, block, &tally->blocks[i], loaded, machine->facts);
        if (tally->blocks[i].runs && (block->exit == EXIT_BRANCH || block->exit == EXIT_SWITCH))
            add_branches(sums, block, &tally->blocks[i]);
    }
    for (guint i = 0; i < kernel->accesses->len; i++) {
        const Access *access = kernel->accesses->pdata[i];
        for (unsigned is_local = 0; tally->accesses[i] && is_local < 2; is_local++)
            if (tally->accesses[i]->tallies[is_local].requests)
                add_requests(sum_for(sums, access->site),
                             (is_local ? TRAFFIC_LOCAL_LOAD : TRAFFIC_GLOBAL_LOAD) +
                                 (access->kind == ACCESS_WRITE),
                             &tally->accesses[i]->tallies[is_local]);
    }
}

static gint by_line(gconstpointer a, gconstpointer b)
{
    return (gint)((const LineProfile *)a)->line - (gint)((const LineProfile *)b)->line;
}

void profile_finish(const Machine *machine, GArray *lines)
{
    const GArray *kernels = machine->profiler->kernels;
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < kernels->len; i++)
        add_kernel(sums, &g_array_index(kernels, KernelTally, i), machine);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sums);
    for (gpointer value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
        LineSum *sum = value;
        // Where a line tests and then acts, the lanes of its accesses say more than their mean.
        if (sum->profile.runs == 0) {
            sum->profile.runs = sum->block_runs;
            sum->profile.lanes = sum->block_lanes;
        }
        for (CountKind kind = FIRST_WARP_COUNT; kind < COUNT_KINDS; kind++)
            machine->facts->counts[kind] += sum->profile.counts[kind];
        if (machine->request->profiles)
            g_array_append_val(lines, sum->profile);
    }
    g_array_sort(lines, by_line);
}
