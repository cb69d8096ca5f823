// Adds the tallies of accesses and blocks up, for each line of the source and for the whole run.
#include "compile/ir.h"
#include "inspector/checks/profile.h"

typedef struct {
    LineProfile profile;
    guint64 worst_excess[TRAFFIC_KINDS]; // of the access that each sample is from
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

// A multiply-add counts as two, and any other function of floats as one.
static guint64 float_operations(LLVMValueRef site)
{
    LLVMTypeRef type = LLVMTypeOf(site);
    if (!is_floating(type))
        return 0;
    const guint64 components =
        LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
    const LLVMOpcode opcode = opcode_of(site);
    if (opcode != LLVMCall)
        return opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul || opcode == LLVMFDiv
                   ? components
                   : 0;
    const char *name = builtin_name(site);
    if (LLVMGetNumArgOperands(site) == 0 || !is_floating(LLVMTypeOf(LLVMGetOperand(site, 0))) ||
        g_regex_match_simple("convert_|shuffle|shfl|broadcast|select", name, 0, 0))
        return 0;
    LLVMTypeRef given = LLVMTypeOf(LLVMGetOperand(site, 0));
    if (g_str_equal(name, "dot") && LLVMGetTypeKind(given) == LLVMVectorTypeKind)
        return 2 * LLVMGetVectorSize(given) - 1;
    return g_regex_match_simple("^(llvm\\.)?(fmuladd|fma|mad)\\b", name, 0, 0) ? 2 * components
                                                                               : components;
}

static void add_block(GHashTable *sums, const Block *block, const BlockTally *tally,
                      RunFacts *facts)
{
    LLVMValueRef last_site = NULL;
    for (const Op *op = block->ops; op < block->ops + block->op_count; op++) {
        if (!op->site || !line_of(op->site))
            continue;
        LineSum *sum = sum_for(sums, op->site);
        sum->profile.steps += tally->runs * MAX(op->steps, 1);
        if (op->site != last_site)
            facts->float_operations += tally->lanes * float_operations(op->site);
        last_site = op->site;
        if (sum->last_block == block)
            continue;
        sum->last_block = block;
        sum->block_runs += tally->runs;
        sum->block_lanes += tally->lanes;
    }
    if (block->exit != EXIT_BRANCH && block->exit != EXIT_SWITCH)
        return;
    LineProfile *line = &sum_for(sums, block->end.site)->profile;
    if (2 * tally->divergent > line->counts[COUNT_DIVERGENT_BRANCHES]) {
        line->parted[0] = tally->parted[0];
        line->parted[1] = tally->parted[1];
    }
    line->counts[COUNT_BRANCHES] += tally->runs;
    line->counts[COUNT_DIVERGENT_BRANCHES] += tally->divergent;
}

static void add_kernel(GHashTable *sums, const KernelTally *tally, RunFacts *facts)
{
    const Kernel *kernel = tally->kernel;
    for (guint i = 0; i < kernel->blocks->len; i++)
        if (tally->blocks[i].runs)
            add_block(sums, &g_array_index(kernel->blocks, Block, i), &tally->blocks[i], facts);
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
        add_kernel(sums, &g_array_index(kernels, KernelTally, i), machine->facts);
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
