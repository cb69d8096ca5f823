#include "inspector/machine/group.h"

#include "inspector/checks/convergence.h"
#include "inspector/checks/counts.h"
#include "inspector/checks/ordering.h"
#include "inspector/checks/trace.h"
#include "inspector/machine/memory.h"
#include "inspector/machine/schedule.h"

guint8 *frame_new(size_t size)
{
    return g_aligned_alloc0(1, MAX(size, sizeof(Register)), _Alignof(Register));
}

static Group *group_new(const Machine *machine)
{
    const Launch *launch = &machine->launch;
    Group *group = g_new0(Group, 1);
    group->regions = g_new0(Region *, machine->region_count);
    group->warps = g_new0(Warp, launch->warp_count);
    for (guint32 index = 0; index < launch->item_count; index++) {
        Warp *warp = &group->warps[index / WARP_SIZE];
        if (index % WARP_SIZE == 0) {
            warp->first = index;
            warp->frame = frame_new(launch->kernel->kept_size);
        }
        warp->present |= 1U << index % WARP_SIZE;
        for (guint32 axis = 0, rest = index; axis < 3; rest /= launch->group_size[axis++])
            warp->ids[axis][index % WARP_SIZE] = rest % launch->group_size[axis];
    }
    return group;
}

void group_begin(Machine *machine, Group *spare, guint32 id)
{
    const Launch *launch = &machine->launch;
    Group *group = machine->group = spare ? spare : group_new(machine);
    group->id = id;
    group->turn = 0;
    group->has_paused = false;
    for (guint32 axis = 0, rest = id; axis < 3; rest /= launch->groups[axis++])
        group->ids[axis] = rest % launch->groups[axis];
    for (guint32 number = 1; number < machine->region_count; number++)
        if (group->regions[number] && !machine->regions[number])
            group->regions[number]->is_stale = true;
    for (Warp *warp = group->warps; warp < group->warps + launch->warp_count; warp++) {
        warp->paths[0] = (Path){0, warp->present};
        warp->path_count = 1;
        warp->polls = warp->skips = 0;
        warp->polled_at = warp->meetings = 0;
        schedule_regroup(machine, warp);
    }
    ordering_begin_group(machine);
    enter_warp(machine, group->warps);
    machine->lanes = group->warps->present;
}

void group_end(Machine *machine)
{
    if (!machine->stopped)
        convergence_end_group(machine);
    if (machine->trace)
        trace_end_group(machine->trace);
    counts_end_group(machine, machine->group);
}

void group_free(Machine *machine, Group *group)
{
    counts_end_group(machine, group);
    ordering_free_group(group);
    for (guint32 number = 1; number < machine->region_count; number++)
        if (!machine->regions[number])
            region_free(group->regions[number]);
    for (guint32 i = 0; i < machine->launch.warp_count; i++)
        g_aligned_free(group->warps[i].frame);
    g_free(group->regions);
    g_free(group->warps);
    g_free(group);
}
