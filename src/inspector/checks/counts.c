#include "inspector/checks/counts.h"

VECTORISED static void count_for_items(Machine *machine, CountKind kind, Lanes lanes)
{
    machine->facts->counts[kind] += (guint64)__builtin_popcount(lanes);
    guint32 *accesses = machine->warp->accesses;
    EVERY_LANE (lane)
        accesses[lane] += (lanes & lane_bits[lane]) != 0;
}

void counts_access(Machine *machine, const Target *target)
{
    const Region *region = target->region;
    if (target->access->is_atomic || !region_is_counted(region))
        return;
    const CountKind loads = region->space == SPACE_LOCAL ? COUNT_LOCAL_LOADS : COUNT_GLOBAL_LOADS;
    const CountKind kind = loads + (target->access->kind == ACCESS_WRITE);
    if (target->by_group)
        machine->facts->counts[kind] += (guint64)__builtin_popcount(target->lanes);
    else
        count_for_items(machine, kind, target->lanes);
}

void counts_atomic(Machine *machine, const Target *target, Lanes done)
{
    count_for_items(
        machine, target->region->space == SPACE_LOCAL ? COUNT_LOCAL_ATOMICS : COUNT_GLOBAL_ATOMICS,
        done);
    machine->facts->counts[COUNT_ATOMICS] += (guint64)__builtin_popcount(done);
}

void counts_end_group(Machine *machine, Group *group)
{
    guint32 most = 0;
    for (guint32 i = 0; i < machine->launch.warp_count; i++) {
        EVERY_LANE (lane) {
            most = MAX(most, group->warps[i].accesses[lane]);
            group->warps[i].accesses[lane] = 0;
        }
    }
    machine->facts->counts[COUNT_PER_ITEM] = MAX(machine->facts->counts[COUNT_PER_ITEM], most);
}
