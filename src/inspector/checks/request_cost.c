// Global memory moves in sectors of 32 bytes, and a request takes each sector that a lane touches.
//
// Local memory has 32 banks, and in one *pass* each bank serves one four-byte word, to any number
// of lanes. A pass carries 128 bytes at most, so a warp is served in two halves when each lane
// takes 8 bytes, and in four quarters when each takes 16. Only lanes that are served together can
// conflict.
#include "inspector/checks/request_cost.h"

#include "inspector/machine/machine.h"
#include "run/profile.h"

// One lane for each distinct value of `address / unit`.
VECTORISED static Lanes distinct_lanes(const guint32 addresses[WARP_SIZE], Lanes lanes,
                                       guint32 unit)
{
    Lanes distinct = 0;
    while (lanes) {
        const guint32 address = addresses[first_lane(lanes)];
        Lanes alike = 0;
        EVERY_LANE (lane)
            alike |= lane_bits[lane] & -(guint32)(((addresses[lane] ^ address) & -unit) == 0);
        distinct |= lanes & -lanes;
        lanes &= ~alike;
    }
    return distinct;
}

RequestCost global_request_cost(const guint32 addresses[WARP_SIZE], Lanes lanes, guint32 width)
{
    const Lanes sectors = distinct_lanes(addresses, lanes, SECTOR_BYTES);
    const Lanes elements = sectors == lanes ? lanes : distinct_lanes(addresses, lanes, width);
    const guint32 bytes = (guint32)__builtin_popcount(elements) * width;
    return (RequestCost){(guint8)__builtin_popcount(sectors),
                         (guint8)((bytes + SECTOR_BYTES - 1) / SECTOR_BYTES)};
}

// Whether each lane shares its address with the active lane, if any, whose number differs in `bit`.
static bool lanes_pair_up(const guint32 addresses[WARP_SIZE], Lanes lanes, guint32 bit)
{
    FOR_EACH_LANE (lane, lanes)
        if (lanes >> (lane ^ bit) & 1 && addresses[lane] != addresses[lane ^ bit])
            return false;
    return true;
}

// Wide accesses are aligned, so two that meet in one bank meet in their first.
static guint8 passes_for(const guint32 addresses[WARP_SIZE], Lanes lanes)
{
    guint8 words[BANK_COUNT] = {0}, most = 0;
    FOR_EACH_LANE (lane, distinct_lanes(addresses, lanes, BANK_BYTES)) {
        const guint8 depth = ++words[addresses[lane] / BANK_BYTES % BANK_COUNT];
        most = MAX(most, depth);
    }
    return most;
}

RequestCost local_request_cost(const guint32 addresses[WARP_SIZE], Lanes lanes, guint32 width,
                               bool is_load)
{
    guint32 together = WARP_SIZE * BANK_BYTES / MAX(width, BANK_BYTES);
    // Lanes that load in pairs need half the bytes.
    if (together < WARP_SIZE && is_load &&
        (lanes_pair_up(addresses, lanes, 1) || lanes_pair_up(addresses, lanes, 2)))
        together *= 2;
    RequestCost total = {.together = (guint16)together};
    for (guint32 first = 0; first < WARP_SIZE; first += together) {
        const Lanes part = lanes & (ALL_LANES >> (WARP_SIZE - together) << first);
        total.cost += passes_for(addresses, part);
        if (part)
            total.least++;
    }
    return total;
}
