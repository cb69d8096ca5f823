// Tells from one request's addresses, or one branch's lanes, what pattern the kernel has.
#include "judge/costs.h"
#include "report/profile/parts.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    bool is_regular; // the lanes of the first row are evenly spaced
    bool has_gaps;   // there are idle lanes between them
    gint64 stride;   // in bytes, from one lane to the next
} Spacing;

static Spacing spacing_of(const SampleRequest *request)
{
    const guint first = (guint)__builtin_ctz(request->lanes);
    const guint row = request->row_lanes > 1 ? request->row_lanes : G_MAXINT;
    const guint start = request->warp * REQUEST_LANES;
    Spacing spacing = {true};
    for (guint last = first, lane = first + 1;
         lane < REQUEST_LANES && (start + lane) / row == (start + first) / row; lane++) {
        if (!(request->lanes >> lane & 1))
            continue;
        const gint64 stride =
            ((gint64)request->addresses[lane] - request->addresses[last]) / (gint64)(lane - last);
        spacing.is_regular &= last == first || stride == spacing.stride;
        spacing.has_gaps |= lane > last + 1;
        spacing.stride = stride;
        last = lane;
    }
    spacing.stride = labs(spacing.stride);
    return spacing;
}

#define SWAP_INDICES                                                                               \
    "Neighbouring lanes differ in get_local_id(0), and here that picks the row. Let it pick the "  \
    "column, so that they touch neighbouring elements."

static const char *sector_advice(const SampleRequest *request, bool has_tile)
{
    const Spacing spacing = spacing_of(request);
    if (!spacing.is_regular)
        return "The lanes' addresses are scattered. Arrange the data so that neighbouring lanes "
               "need neighbouring elements, or load it in order into local memory and pick from "
               "there.";
    if (spacing.stride <= request->width && spacing.has_gaps)
        return "Idle lanes leave holes in each sector. Give the work to neighbouring lanes.";
    if (spacing.stride <= request->width && request->row_lanes &&
        request->row_lanes * spacing.stride < SECTOR_BYTES)
        return "Each row of the work-group uses only a part of a sector. Where you can, make the "
               "work-group wider, or share these values through local memory.";
    if (spacing.stride <= request->width)
        return "The lanes are in order, but they do not start where a sector starts. That costs "
               "little. Rows that are a multiple of 32 bytes long would avoid it.";
    if (request->row_lanes)
        return has_tile ? SWAP_INDICES
                        : SWAP_INDICES " If that spoils another access, as in a transpose, pass "
                                       "the data through a tile in local memory.";
    if (spacing.stride <= 16)
        return "Each lane uses a part of what lies between it and the next. Keep each field in an "
               "array of its own, move a whole vector at once, or give neighbouring lanes "
               "neighbouring elements.";
    return "Each lane works in a stretch of its own. Interleave the work: let neighbouring lanes "
           "start at neighbouring elements, and step by the number of work-items that share it.";
}

static const char *conflict_advice(const SampleRequest *request)
{
    const Spacing spacing = spacing_of(request);
    if (!spacing.is_regular)
        return "Words that are a multiple of 32 apart share a bank. Lay the array out so that "
               "neighbouring lanes touch neighbouring words.";
    if (spacing.stride <= request->width)
        return "The rows that this warp touches overlap in their banks. Change the length of a "
               "row, "
               "so that each starts in the bank after the last one that the row before it uses.";
    if (request->row_lanes || strstr(request->elements[0], "]["))
        return "The lanes go down a column, and its elements share banks. Make each row one "
               "element "
               "longer, or let get_local_id(0) pick the last index.";
    return "An even stride brings the lanes back to the same banks. Let neighbouring lanes touch "
           "neighbouring elements, or make the stride odd.";
}

static const char *divergence_advice(const LineProfile *line)
{
    if (line->parts_at_loop)
        return "The lanes leave this loop at different times, and the warp waits for the last. "
               "Give "
               "each lane about the same number of rounds.";
    const guint32 some = line->parted[0], others = line->parted[1];
    const bool are_mixed = __builtin_ctz(some) < 31 - __builtin_clz(others) &&
                           __builtin_ctz(others) < 31 - __builtin_clz(some);
    return are_mixed
               ? "The warp runs both ways in turn, with some lanes idle each time. Give the "
                 "work to neighbouring lanes, as `id < n` does and `id % k == 0` does not, so "
                 "that whole warps go one way. If the data decides, try to do without the test."
               : "The lanes part in one place, as they do at the edge of the data. That costs "
                 "little, unless most warps have such an edge.";
}

char *cost_advice(Cost cost)
{
    const Traffic traffic = count_traffic(cost.kind);
    if (traffic == TRAFFIC_KINDS)
        return g_strdup(divergence_advice(cost.line));
    const SampleRequest *request = &cost.line->worst[traffic];
    const bool has_tile = cost.line->counts[COUNT_LOCAL_LOAD_REQUESTS] ||
                          cost.line->counts[COUNT_LOCAL_STORE_REQUESTS];
    const char *advice =
        traffic_is_local(traffic) ? conflict_advice(request) : sector_advice(request, has_tile);
    if (!*request->elements[1])
        return g_strdup(advice);
    return g_strdup_printf("Lane %d touches %s, and lane %d %s. %s", __builtin_ctz(request->lanes),
                           request->elements[0],
                           __builtin_ctz(request->lanes & (request->lanes - 1)),
                           request->elements[1], advice);
}
