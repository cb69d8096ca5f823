#include "inspector/checks/profile.h"

#include "inspector/checks/counts.h"

#include "inspector/checks/report.h"

#include <string.h>

enum { WIDEST_ACCESS = 16, BUFFER_ALIGNMENT = 256 };

// Gives the next `size` bytes from `*end` on.
static guint32 allocate(guint32 *end, guint64 size, guint32 alignment)
{
    const guint32 base = (*end + alignment - 1) & -alignment;
    *end = base + (guint32)size;
    return base;
}

Profiler *profiler_new(const Machine *machine)
{
    Profiler *profiler = g_new0(Profiler, 1);
    profiler->kernels = g_array_new(FALSE, FALSE, sizeof(KernelTally));
    profiler->bases = g_new0(guint32, machine->region_count);
    guint32 end = 0;
    for (guint32 number = 1; number < machine->region_count; number++)
        if (machine->regions[number])
            profiler->bases[number] =
                allocate(&end, machine->regions[number]->size, BUFFER_ALIGNMENT);
    return profiler;
}

void profiler_free(Profiler *profiler)
{
    for (guint i = 0; i < profiler->kernels->len; i++) {
        const KernelTally *tally = &g_array_index(profiler->kernels, KernelTally, i);
        for (guint access = 0; access < tally->kernel->accesses->len; access++)
            g_free(tally->accesses[access]);
        g_free(tally->accesses);
        g_free(tally->blocks);
    }
    g_array_unref(profiler->kernels);
    g_free(profiler->bases);
    g_free(profiler);
}

// The kernel's own arrays come first, in the source's order, and then what the launch sizes.
// Returns the bytes of both.
static guint32 lay_out_local_memory(const Machine *machine)
{
    const Launch *launch = &machine->launch;
    const GArray *variables = machine->program->variables;
    guint32 *bases = machine->profiler->bases, end = 0;
    guint64 used = 0;
    for (guint i = 0; i < launch->kernel->accesses->len; i++)
        used |= launch->reaches[i];
    for (guint32 number = 1; number <= variables->len; number++) {
        const Variable *variable = &g_array_index(variables, Variable, number - 1);
        if (variable->space == SPACE_LOCAL && !variable->is_dynamic && used & region_bit(number))
            bases[number] =
                allocate(&end, variable->size, MAX(LLVMGetAlignment(variable->value), 1));
    }
    const guint32 declared = end;
    for (guint32 number = 1; number <= variables->len; number++)
        if (g_array_index(variables, Variable, number - 1).is_dynamic)
            bases[number] = allocate(&end, 0, WIDEST_ACCESS);
    guint32 *of_arguments = bases + 1 + variables->len + machine->plan->buffers->len;
    for (guint32 i = 0; i < launch->kernel->signature.parameter_count; i++)
        if (launch->kernel->signature.parameters[i].space == PARAMETER_LOCAL)
            of_arguments[i] = allocate(&end, launch->args[i].local_bytes, WIDEST_ACCESS);
    return declared + (guint32)launch->dynamic_bytes;
}

void profile_begin_launch(Machine *machine)
{
    Profiler *profiler = machine->profiler;
    const Kernel *kernel = machine->launch.kernel;
    guint index = 0;
    while (index < profiler->kernels->len &&
           g_array_index(profiler->kernels, KernelTally, index).kernel != kernel)
        index++;
    if (index == profiler->kernels->len) {
        const KernelTally fresh = {kernel, g_new0(BlockTally, kernel->blocks->len),
                                   g_new0(AccessTally *, kernel->accesses->len)};
        g_array_append_val(profiler->kernels, fresh);
    }
    profiler->now = g_array_index(profiler->kernels, KernelTally, index);
    profiler->steps_before = machine->facts->steps;
    profiler->local_bytes = lay_out_local_memory(machine);
}

void profile_end_launch(Machine *machine)
{
    Profiler *profiler = machine->profiler;
    RunFacts *facts = machine->facts;
    if (facts->steps - profiler->steps_before <= profiler->most_steps)
        return;
    profiler->most_steps = facts->steps - profiler->steps_before;
    facts->group_items = machine->launch.item_count;
    facts->group_local_bytes = profiler->local_bytes;
}

void profile_divergence(Machine *machine, guint32 block, Lanes some, Lanes all)
{
    BlockTally *tally = &machine->profiler->now.blocks[block];
    const Lanes others = all & ~some;
    tally->divergent++;
    if (__builtin_popcount(some) * __builtin_popcount(others) >
        __builtin_popcount(tally->parted[0]) * __builtin_popcount(tally->parted[1])) {
        tally->parted[0] = some;
        tally->parted[1] = others;
    }
}

// The lanes of one request in one space. A lane's address is `base` plus its offset.
typedef struct {
    const Target *target;
    const guint32 *offsets;
    guint32 base, width, alignment;
    Lanes lanes;
    bool is_local;
} Piece;

static void keep_sample(const Machine *machine, const Piece *piece, const guint32 *addresses,
                        RequestCost cost, SampleRequest *sample)
{
    const Launch *launch = &machine->launch;
    const Target *target = piece->target;
    *sample = (SampleRequest){
        .lanes = piece->lanes,
        .width = piece->width,
        .cost = cost.cost,
        .least = cost.least,
        .together = cost.together,
        .warp = machine->warp->first / WARP_SIZE,
        .row_lanes = launch->group_size[0] < launch->item_count ? launch->group_size[0] : 0};
    memcpy(sample->addresses, addresses, sizeof sample->addresses);
    Lanes left = target->lanes == piece->lanes ? target->lanes : 0;
    for (guint i = 0; i < G_N_ELEMENTS(sample->elements) && left; i++, left &= left - 1) {
        g_autofree char *name =
            describe_element(machine, target->region, target->offsets[first_lane(left)]);
        g_strlcpy(sample->elements[i], name, sizeof sample->elements[i]);
    }
}

VECTORISED static RequestCost work_out_cost(const Machine *machine, const Piece *piece,
                                            SampleRequest *worst)
{
    guint32 addresses[WARP_SIZE];
    EVERY_LANE (lane)
        addresses[lane] = piece->base + piece->offsets[lane];
    const RequestCost cost = piece->is_local
                                 ? local_request_cost(addresses, piece->lanes, piece->width,
                                                      piece->target->access->kind == ACCESS_READ)
                                 : global_request_cost(addresses, piece->lanes, piece->width);
    const guint32 excess = cost.cost - cost.least, most = worst->cost - worst->least;
    if (excess > most ||
        (excess == most && __builtin_popcount(piece->lanes) > __builtin_popcount(worst->lanes)))
        keep_sample(machine, piece, addresses, cost, worst);
    return cost;
}

G_ALWAYS_INLINE static inline void count_piece(const Machine *machine, AccessTally *access,
                                               const Piece *piece)
{
    const guint32 *offsets = piece->offsets;
    const Lanes lanes = piece->lanes;
    const guint32 first = offsets[first_lane(lanes)], kind = 2 * piece->width + piece->is_local;
    guint32 changes = (lanes ^ access->pattern_lanes) | (kind ^ access->pattern_kind);
    EVERY_LANE (lane) {
        const guint32 distance = (offsets[lane] - first) & -(guint32) !!(lanes & lane_bits[lane]);
        changes |= distance ^ access->pattern[lane];
        access->pattern[lane] = distance;
    }
    if (changes) {
        access->pattern_lanes = lanes;
        access->pattern_kind = kind;
        memset(access->costs, 0, sizeof access->costs);
    }
    RequestTally *tally = &access->tallies[piece->is_local];
    RequestCost *cost =
        &access->costs[(piece->base + first) % (piece->is_local ? BANK_BYTES : SECTOR_BYTES)];
    if (G_UNLIKELY(!cost->cost))
        *cost = work_out_cost(machine, piece, &tally->worst);
    tally->requests++;
    tally->lanes += (guint64)__builtin_popcount(lanes);
    tally->cost += cost->cost;
    tally->least += cost->least;
}

// The hardware moves 1, 2, 4, 8 or 16 aligned bytes at once, so any other access takes several
// requests. These are for the bytes from `at` to `end`.
static void count_range(const Machine *machine, AccessTally *tally, Piece whole, guint32 at,
                        guint32 end)
{
    for (Piece piece = whole; at < end; at += piece.width) {
        const guint32 limits = at | whole.alignment | WIDEST_ACCESS;
        for (piece.width = limits & -limits; piece.width > end - at;)
            piece.width /= 2;
        piece.base = whole.base + at;
        count_piece(machine, tally, &piece);
    }
}

// vload and vstore promise only their elements' alignment, but they are taught as one access. They
// count as that where their addresses allow it.
static guint32 alignment_of(const Piece *whole)
{
    const Access *access = whole->target->access;
    if (access->part_count < 2 || !LLVMIsACallInst(access->site))
        return access->alignment;
    guint32 bits = WIDEST_ACCESS;
    EVERY_LANE (lane)
        bits |= whole->lanes & lane_bits[lane] ? whole->base + whole->offsets[lane] : 0;
    return bits & -bits;
}

static void count_in_pieces(const Machine *machine, AccessTally *tally, Piece whole)
{
    const Access *access = whole.target->access;
    whole.alignment = alignment_of(&whole);
    guint32 start = 0, end = access->part_count ? 0 : whole.target->size;
    for (const Part *part = access->parts; part < access->parts + access->part_count; part++) {
        if (part->offset != end) {
            count_range(machine, tally, whole, start, end);
            start = part->offset;
        }
        end = part->offset + scalar_bytes(part->type);
    }
    count_range(machine, tally, whole, start, end);
}

// Counts the request once all the running lanes have arrived.
static void add_part(const Machine *machine, AccessTally *tally, const Target *target)
{
    const Region *region = target->region;
    if (tally->seen & target->lanes) // some lanes of the last one strayed
        tally->seen = tally->waiting[0] = tally->waiting[1] = 0;
    tally->seen |= target->lanes;
    tally->waiting[region->space == SPACE_LOCAL] |= region_is_counted(region) ? target->lanes : 0;
    FOR_EACH_LANE (lane, target->lanes)
        tally->addresses[lane] = machine->profiler->bases[region->number] + target->offsets[lane];
    if (tally->seen != machine->lanes)
        return;
    for (unsigned is_local = 0; is_local < 2; is_local++)
        if (tally->waiting[is_local])
            count_in_pieces(machine, tally,
                            (Piece){target, tally->addresses, .lanes = tally->waiting[is_local],
                                    .is_local = is_local});
    tally->seen = tally->waiting[0] = tally->waiting[1] = 0;
}

VECTORISED void profile_access(Machine *machine, const Target *target)
{
    const Access *access = target->access;
    const Region *region = target->region;
    const bool is_whole = target->lanes == machine->lanes || target->by_group;
    if (access->is_atomic || (is_whole && !region_is_counted(region)))
        return;
    AccessTally **tally = &machine->profiler->now.accesses[access->index];
    if (G_UNLIKELY(!*tally))
        *tally = g_new0(AccessTally, 1);
    const Piece whole = {
        target,       target->offsets,        machine->profiler->bases[region->number],
        target->size, .lanes = target->lanes, .is_local = region->space == SPACE_LOCAL};
    if (!is_whole)
        add_part(machine, *tally, target);
    else if (access->part_count == 1 && target->size == access->alignment &&
             access->parts->offset == 0 && target->size <= WIDEST_ACCESS)
        count_piece(machine, *tally, &whole);
    else
        count_in_pieces(machine, *tally, whole);
}
