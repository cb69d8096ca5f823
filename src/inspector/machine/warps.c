#include "inspector/machine/warps.h"

#include "inspector/checks/convergence.h"
#include "inspector/checks/ordering.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/atomics.h"
#include "inspector/machine/schedule.h"

// What the waiting lanes have brought to their calls.
typedef struct {
    Lanes waiting;
    const Op *calls[WARP_SIZE];
    guint32 masks[WARP_SIZE];
    guint64 values[WARP_SIZE];
    guint8 origins[WARP_SIZE];
} Posts;

static void read_posts(const Machine *machine, Posts *posts)
{
    const Warp *warp = machine->warp;
    posts->waiting = 0;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state != PATH_AT_WARP_CALL)
            continue;
        const Op *call = &block_at(machine, path->block)->end;
        const Register *mask = input_of(machine, call, 0),
                       *value = input_of(machine, call, call->inputs > 1);
        posts->waiting |= path->lanes;
        FOR_EACH_LANE (lane, path->lanes) {
            posts->calls[lane] = call;
            posts->masks[lane] = mask->u32[lane];
            posts->values[lane] = lane_get(value, lane, call->is_wide);
            posts->origins[lane] = origin_in_lane(value, lane);
        }
    }
}

// The waiting lanes that make the same call as `caller`.
static Lanes partners(const Posts *posts, unsigned caller)
{
    Lanes lanes = 0;
    FOR_EACH_LANE (lane, posts->waiting)
        lanes |= (Lanes)(posts->calls[lane]->number == posts->calls[caller]->number &&
                         posts->masks[lane] == posts->masks[caller])
                 << lane;
    return lanes;
}

static void vote(const Machine *machine, const Posts *posts, Lanes lanes, WarpOperation operation)
{
    guint8 origin = 0;
    Lanes votes = 0;
    FOR_EACH_LANE (lane, lanes) {
        votes |= (Lanes)(posts->values[lane] != 0) << lane;
        origin =
            undefined_is_harmless(machine, posts->origins[lane]) ? origin : posts->origins[lane];
    }
    FOR_EACH_LANE (lane, lanes) {
        Lanes matches = 0;
        FOR_EACH_LANE (other, operation == WARP_MATCH ? lanes : 0)
            matches |= (Lanes)(posts->values[other] == posts->values[lane]) << other;
        const guint32 results[] = {[WARP_BALLOT] = votes,
                                   [WARP_ANY] = votes != 0,
                                   [WARP_ALL] = votes == lanes,
                                   [WARP_MATCH] = matches};
        Register *result = result_of(machine, posts->calls[lane], 0);
        result->u32[lane] = results[operation];
        origin_set(result, lane, origin);
    }
}

// A warp is cut into segments of `width` lanes. A lane whose source is beyond its own keeps its
// value.
static unsigned shuffle_source(WarpOperation operation, unsigned lane, guint32 which, guint32 width)
{
    const guint32 inner = (width - 1) % WARP_SIZE, first = lane & ~inner, last = lane | inner;
    which %= WARP_SIZE;
    switch (operation) {
    case WARP_SHUFFLE:
        return first | (which & inner);
    case WARP_SHUFFLE_UP:
        return lane >= first + which ? lane - which : lane;
    case WARP_SHUFFLE_DOWN:
        return lane + which <= last ? lane + which : lane;
    default:
        return (lane ^ which) <= last ? lane ^ which : lane;
    }
}

static void shuffle(Machine *machine, const Posts *posts, Lanes lanes, WarpOperation operation)
{
    static const Cause odd_width = {"shuffles with a width that has no defined result",
                                    "The width must be 1, 2, 4, 8, 16 or 32."};
    FOR_EACH_LANE (lane, lanes) {
        const Op *call = posts->calls[lane];
        const guint32 width = call->inputs > 3 ? input_of(machine, call, 3)->u32[lane] : WARP_SIZE;
        const unsigned source =
            shuffle_source(operation, lane, input_of(machine, call, 2)->u32[lane], width);
        Register *result = result_of(machine, call, 0);
        const bool takes_part = lanes >> source & 1;
        lane_set(result, lane, call->is_wide, takes_part ? posts->values[source] : 0);
        origin_set(result, lane,
                   takes_part ? posts->origins[source]
                              : convergence_absent_source(machine, call->site, lane, source));
        if (G_UNLIKELY(width - 1 >= WARP_SIZE || width & (width - 1)))
            origin_set(
                result, lane,
                undefined_origin(machine, call->site, lane, VERDICT_WRONG_OUTPUT, &odd_width));
    }
}

static void reduce(const Machine *machine, const Posts *posts, Lanes lanes, unsigned kind)
{
    const AtomicCall call = {(AtomicOperation)(kind / 2), {32}, kind % 2};
    guint64 total = posts->values[first_lane(lanes)];
    guint8 origin = 0;
    FOR_EACH_LANE (lane, lanes & (lanes - 1))
        total = atomic_combine(&call, total, posts->values[lane]);
    FOR_EACH_LANE (lane, lanes)
        origin =
            undefined_is_harmless(machine, posts->origins[lane]) ? origin : posts->origins[lane];
    FOR_EACH_LANE (lane, lanes) {
        result_of(machine, posts->calls[lane], 0)->u32[lane] = (guint32)total;
        origin_set(result_of(machine, posts->calls[lane], 0), lane, origin);
    }
}

// Carries out the first call for which no lane is missing, and returns whether there was one.
static bool complete_one(Machine *machine, const Posts *posts)
{
    Warp *warp = machine->warp;
    const Lanes alive =
        posts->waiting | warp_lanes(warp, PATH_READY) | warp_lanes(warp, PATH_AT_COLLECTIVE);
    for (Lanes untried = posts->waiting; untried;) {
        const unsigned caller = first_lane(untried);
        const Lanes lanes = partners(posts, caller);
        untried &= ~lanes;
        if ((posts->masks[caller] & alive) != lanes)
            continue;
        const WarpOperation operation = (WarpOperation)posts->calls[caller]->number;
        if (operation == WARP_SYNC)
            ordering_warp_sync(machine, posts->masks[caller] & warp->present);
        else if (operation < WARP_SHUFFLE)
            vote(machine, posts, lanes, operation);
        else if (operation >= WARP_REDUCE)
            reduce(machine, posts, lanes, operation - WARP_REDUCE);
        else
            shuffle(machine, posts, lanes, operation);
        schedule_release(machine, warp, lanes);
        return true;
    }
    return false;
}

void warps_arrive(Machine *machine, const Op *call)
{
    if (!convergence_check_warp_call(machine, call))
        return;
    Posts posts;
    read_posts(machine, &posts);
    while (complete_one(machine, &posts))
        posts.waiting = warp_lanes(machine->warp, PATH_AT_WARP_CALL);
}

bool warps_complete_last(Machine *machine)
{
    if (!warp_lanes(machine->warp, PATH_AT_WARP_CALL))
        return false;
    Posts posts;
    read_posts(machine, &posts);
    if (complete_one(machine, &posts))
        return true;
    const unsigned caller = first_lane(posts.waiting);
    const Lanes stuck = posts.waiting | warp_lanes(machine->warp, PATH_AT_COLLECTIVE);
    convergence_report_mask(machine, caller,
                            first_lane(posts.masks[caller] & stuck & ~partners(&posts, caller)));
    return false;
}

void run_active_lanes(Machine *machine, const Op *op)
{
    Register *result = result_of(machine, op, 0);
    EVERY_LANE (lane)
        result->u32[lane] = machine->lanes;
    result->undefined = 0;
    machine->facts->lockstep &= machine->lanes == machine->warp->present;
}
