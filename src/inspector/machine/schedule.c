#include "inspector/machine/schedule.h"

#include "inspector/checks/endless.h"
#include "inspector/checks/profile.h"
#include "inspector/checks/report.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/collectives.h"
#include "inspector/machine/group.h"
#include "inspector/machine/warps.h"

// Switching before every atomic would make a compare-and-swap loop quadratic.
enum { EARLY_POLLS = 3, TURNS_SAT_OUT = 4, MOST_PAUSED_GROUPS = 7 };

// Who runs after a path has stopped.
typedef enum { NEXT_PATH, NEXT_WARP, NEXT_NEW_GROUP, NEXT_PAUSED_GROUP, GROUP_ENDED } Next;

Lanes warp_lanes(const Warp *warp, PathState state)
{
    Lanes lanes = 0;
    for (guint32 i = 0; i < warp->path_count; i++)
        lanes |= warp->paths[i].state == state ? warp->paths[i].lanes : 0;
    return lanes;
}

const Path *warp_path(const Warp *warp, unsigned lane)
{
    for (guint32 i = 0; i < warp->path_count; i++)
        if (warp->paths[i].lanes >> lane & 1)
            return &warp->paths[i];
    return NULL;
}

// The paths are kept from the highest block to the lowest.
static inline void add_path(Warp *warp, Path path)
{
    guint32 place = warp->path_count;
    for (; place > 0 && warp->paths[place - 1].block <= path.block; place--) {
        Path *other = &warp->paths[place - 1];
        if (other->block == path.block && other->state == path.state) {
            other->lanes |= path.lanes;
            return;
        }
    }
    for (guint32 i = warp->path_count++; i > place; i--)
        warp->paths[i] = warp->paths[i - 1];
    warp->paths[place] = path;
}

static inline void remove_lanes(Warp *warp, guint32 place, Lanes lanes)
{
    warp->paths[place].lanes &= ~lanes;
    if (warp->paths[place].lanes)
        return;
    warp->path_count--;
    for (guint32 i = place; i < warp->path_count; i++)
        warp->paths[i] = warp->paths[i + 1];
}

void schedule_release(const Machine *machine, Warp *warp, Lanes lanes)
{
    while (lanes) {
        const Path *waiting = warp_path(warp, first_lane(lanes));
        const Path next = {block_at(machine, waiting->block)->edges[0].target,
                           waiting->lanes & lanes};
        remove_lanes(warp, (guint32)(waiting - warp->paths), lanes);
        add_path(warp, next);
        lanes &= ~next.lanes;
    }
}

guint64 schedule_state(const Warp *warp)
{
    const guint64 polls =
        MIN(warp->polls, warp->polls % POLLS_BETWEEN_GROUPS + POLLS_BETWEEN_GROUPS);
    return hash_mix(hash_mix(polls, warp->polled_at), (guint64)warp->skips << 32 | warp->deferred);
}

static bool may_run_lanes_alone(const Machine *machine)
{
    return machine->request->schedule == SCHEDULE_ONE_BY_ONE &&
           !machine->launch.kernel->asks_for_lanes;
}

// Lanes are faster together, and may stay so until their first atomic, unless that rests on a read.
void schedule_regroup(const Machine *machine, Warp *warp)
{
    warp->deferred = 0;
    warp->runs_lanes_alone = may_run_lanes_alone(machine) && machine->launch.kernel->reads_ahead;
}

static Next poll(Machine *machine, const Block *block)
{
    const Schedule schedule = machine->request->schedule;
    const bool switches = schedule == SCHEDULE_REVERSED || schedule == SCHEDULE_INTERLEAVED;
    Warp *warp = machine->warp;
    if (block->end.number == POLL_AFTER_IGNORED_SWAP) {
        // One that ignores what its swap returned may read the cell again, so others change it
        // first.
        warp->skips = switches && warp->polls <= 2 * EARLY_POLLS ? TURNS_SAT_OUT : 0;
        return warp->skips ? NEXT_WARP : NEXT_PATH;
    }
    const guint64 place = (guint64)1 << block->edges[0].target % 64;
    const bool is_early = ++warp->polls <= EARLY_POLLS || !(warp->polled_at & place);
    warp->polled_at |= place;
    warp->runs_lanes_alone = may_run_lanes_alone(machine);
    // A group stops once, before an exchange in global memory, and lets later ones overtake it.
    if (switches && block->end.number == POLL_BEFORE_EXCHANGE && !machine->group->has_paused) {
        machine->group->has_paused = true;
        return NEXT_NEW_GROUP;
    }
    if (warp->polls % POLLS_BETWEEN_WARPS != 0)
        return switches && is_early ? NEXT_WARP : NEXT_PATH;
    const bool lanes_take_turns =
        machine->program->language->lanes_progress || warp->runs_lanes_alone;
    warp->deferred |= lanes_take_turns ? machine->lanes : 0;
    if (warp->polls % POLLS_BETWEEN_GROUPS == 0)
        return NEXT_PAUSED_GROUP;
    return lanes_take_turns && warp_lanes(warp, PATH_READY) & ~warp->deferred ? NEXT_PATH
                                                                              : NEXT_WARP;
}

// Sets the phi nodes for these lanes, and returns the block that they go to.
static inline guint32 take_edge(Machine *machine, const Block *block, const Edge *edge, Lanes lanes)
{
    machine->lanes = lanes;
    const Op *move = block->ops + block->op_count + edge->first_move;
    for (const Op *end = move + edge->move_count; move < end; move++)
        move->run(machine, move);
    return edge->target;
}

static const Register *steering_input(Machine *machine, const Block *block)
{
    const Register *value = input_of(machine, &block->end, 0);
    if (G_UNLIKELY(value->undefined & machine->lanes))
        undefined_require(machine, value, machine->lanes, block->end.site,
                          "a branch depends on that value");
    return value;
}

static void take_switch(Machine *machine, const Block *block)
{
    const Register *value = steering_input(machine, block);
    const Lanes all = machine->lanes;
    Lanes left = all;
    for (guint32 i = block->edge_count; i-- > 0 && left;) {
        Lanes lanes = i == 0 ? left : 0;
        FOR_EACH_LANE (lane, left & ~lanes)
            lanes |= (Lanes)(lane_get(value, lane, block->end.is_wide) == block->edges[i].value)
                     << lane;
        if (lanes)
            add_path(machine->warp,
                     (Path){take_edge(machine, block, &block->edges[i], lanes), lanes});
        left &= ~lanes;
    }
    const Lanes together = warp_path(machine->warp, first_lane(all))->lanes & all;
    if (together != all)
        profile_divergence(machine, (guint32)(block - block_at(machine, 0)), together, all);
}

// The exits after which the lanes always go back among the warp's paths, or end.
static Next leave_path(Machine *machine, const Block *block, guint32 at)
{
    Warp *warp = machine->warp;
    const Lanes lanes = machine->lanes;
    // A lane that runs alone gives way only after polls of its own.
    if (warp->runs_lanes_alone && (block->exit == EXIT_RETURN || block->exit == EXIT_COLLECTIVE))
        warp->polls = 0;
    switch (block->exit) {
    case EXIT_SWITCH:
        take_switch(machine, block);
        endless_check(machine, at, block->end.site);
        break;
    case EXIT_POLL:
        add_path(warp, (Path){block->edges[0].target, lanes});
        return poll(machine, block);
    case EXIT_WARP_CALL:
        add_path(warp, (Path){at, lanes, PATH_AT_WARP_CALL});
        warps_arrive(machine, &block->end);
        break;
    case EXIT_COLLECTIVE:
        add_path(warp, (Path){at, lanes, PATH_AT_COLLECTIVE});
        break;
    case EXIT_RETURN:
        FOR_EACH_LANE (lane, machine->launch.kernel->has_collectives ? lanes : 0)
            warp->left_at[lane] = block->end.site;
        break;
    default:
        report(machine, VERDICT_CRASH, block->end.site, NULL, NULL,
               "The kernel ran off the end of a function.");
        machine->stopped = true;
    }
    return NEXT_PATH;
}

// Runs the lanes from block `at` until they part, wait, or get to `limit`, where others are.
VECTORISED static Next run_path(Machine *machine, guint32 at, guint32 limit)
{
    const Block *const blocks = block_at(machine, 0);
    const Lanes lanes = machine->lanes;
    do {
        const Block *block = &blocks[at];
        machine->facts->steps += block->steps;
        machine->endless->visited[at] = true;
        profile_block(machine, at, lanes);
        for (const Op *op = block->ops, *end = op + block->op_count; op < end; op++)
            op->run(machine, op);
        if (block->exit > EXIT_BRANCH)
            return machine->stopped ? NEXT_PATH : leave_path(machine, block, at);
        const Lanes first =
            block->exit == EXIT_JUMP ? lanes : lanes_where(steering_input(machine, block)) & lanes;
        if (first && first != lanes) {
            profile_divergence(machine, at, first, lanes);
            add_path(machine->warp, (Path){take_edge(machine, block, block->edges, first), first});
            const Lanes second = lanes & ~first;
            add_path(machine->warp,
                     (Path){take_edge(machine, block, block->edges + 1, second), second});
            return NEXT_PATH;
        }
        const guint32 target = take_edge(machine, block, block->edges + !first, lanes);
        if (target <= at)
            endless_check(machine, target, block->end.site);
        at = target;
    } while (at < limit && !machine->stopped);
    add_path(machine->warp, (Path){at, lanes});
    return NEXT_PATH;
}

// Takes the lanes that run next out of the warp's paths. False when none can run.
static bool pick_lanes(Machine *machine, guint32 *block, guint32 *limit)
{
    Warp *warp = machine->warp;
    Lanes candidates = warp_lanes(warp, PATH_READY);
    if (!candidates)
        return false;
    warp->deferred = candidates & ~warp->deferred ? warp->deferred : 0;
    candidates &= ~warp->deferred;
    candidates &= warp->runs_lanes_alone ? -candidates : ALL_LANES;
    guint32 place = warp->path_count - 1;
    while (!(warp->paths[place].lanes & candidates))
        place--;
    *block = warp->paths[place].block;
    machine->lanes = warp->paths[place].lanes & candidates;
    remove_lanes(warp, place, machine->lanes);
    while (place > 0 && !(warp->paths[place - 1].lanes & candidates))
        place--;
    *limit = place > 0 ? warp->paths[place - 1].block : G_MAXUINT32;
    return true;
}

static Next run_warp(Machine *machine)
{
    Next next = NEXT_PATH;
    while (next == NEXT_PATH && !machine->stopped) {
        guint32 block = 0, limit = 0;
        if (pick_lanes(machine, &block, &limit))
            next = run_path(machine, block, limit);
        else if (!warps_complete_last(machine))
            next = NEXT_WARP;
    }
    endless_leave_warp(machine);
    return next;
}

static Next run_group(Machine *machine)
{
    Group *group = machine->group;
    const guint32 count = machine->launch.warp_count;
    const bool is_reversed = machine->request->schedule == SCHEDULE_REVERSED;
    for (guint32 idle = 0; !machine->stopped;) {
        if (idle == count) {
            if (!collectives_complete(machine))
                break;
            idle = group->turn = 0;
        }
        Warp *warp = &group->warps[is_reversed ? count - 1 - group->turn : group->turn];
        group->turn = group->turn + 1 == count ? 0 : group->turn + 1;
        idle = warp_lanes(warp, PATH_READY) ? 0 : idle + 1;
        if (idle)
            continue;
        if (warp->skips > 0) {
            warp->skips--;
            continue;
        }
        enter_warp(machine, warp);
        const Next next = run_warp(machine);
        if (next != NEXT_WARP && !machine->stopped)
            return next;
    }
    return GROUP_ENDED;
}

void schedule_launch(Machine *machine)
{
    Launch *launch = &machine->launch;
    GQueue paused = G_QUEUE_INIT, spare = G_QUEUE_INIT;
    for (Next next = GROUP_ENDED; !machine->stopped;) {
        const bool may_begin =
            launch->groups_begun < launch->group_count && paused.length <= MOST_PAUSED_GROUPS;
        if (may_begin && (next == NEXT_NEW_GROUP || paused.length == 0)) {
            const guint32 turn = launch->groups_begun++;
            group_begin(machine, g_queue_pop_head(&spare),
                        machine->request->schedule == SCHEDULE_REVERSED
                            ? launch->group_count - 1 - turn
                            : turn);
            endless_check(machine, 0, NULL);
        } else if (paused.length > 0) {
            machine->group = g_queue_pop_head(&paused);
        } else {
            break;
        }
        next = run_group(machine);
        if (next == GROUP_ENDED)
            group_end(machine);
        g_queue_push_tail(next == GROUP_ENDED ? &spare : &paused, machine->group);
    }
    while (paused.length + spare.length > 0)
        group_free(machine, g_queue_pop_head(paused.length ? &paused : &spare));
}
