// Global memory moves in sectors of 32 bytes, and a request takes each sector that a lane touches.
//
// Local memory has 32 banks, and in one *pass* each bank serves one four-byte word, to any number
// of lanes. A pass carries 128 bytes at most, so a warp is served in two halves when each lane
// takes 8 bytes, and in four quarters when each takes 16. Only lanes that are served together can
// conflict.
#include "inspector/checks/request_cost.h"

#include "inspector/machine/machine.h"
#include "run/profile.h"

// Of the active lanes, those that are the first in their sector, and in their unit of `size` bytes.
typedef struct {
    Lanes in_sector, in_unit;
} Firsts;

// Two addresses share an aligned unit when their exclusive or is below its size. Comparing all
// pairs has no branch, and is far quicker than a search.
VECTORISED static Firsts first_lanes(const guint32 addresses[WARP_SIZE], Lanes lanes, guint32 size)
{
    guint32 own[WARP_SIZE], nearest[WARP_SIZE];
    EVERY_LANE (lane) {
        own[lane] = addresses[lane] | -(guint32) !(lanes & lane_bits[lane]);
        nearest[lane] = G_MAXUINT32;
    }
    // Read from its element `WARP_SIZE - 1 - k`, this hides lanes 0 to `k`.
    static const guint32 hides[2 * WARP_SIZE] = {
        ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U,
        ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    for (unsigned earlier = 0; earlier < WARP_SIZE - 1; earlier++) {
        const guint32 other = own[earlier], *hidden = &hides[WARP_SIZE - 1 - earlier];
        EVERY_LANE (lane) {
            const guint32 apart = (own[lane] ^ other) | hidden[lane];
            nearest[lane] = MIN(nearest[lane], apart);
        }
    }
    Lanes in_sector = 0, in_unit = 0;
    EVERY_LANE (lane) {
        in_sector |= lane_bits[lane] & -(guint32)(nearest[lane] >= SECTOR_BYTES);
        in_unit |= lane_bits[lane] & -(guint32)(nearest[lane] >= size);
    }
    return (Firsts){in_sector & lanes, in_unit & lanes};
}

RequestCost global_request_cost(const guint32 addresses[WARP_SIZE], Lanes lanes, guint32 width)
{
    const Firsts firsts = first_lanes(addresses, lanes, width);
    const guint32 bytes = (guint32)__builtin_popcount(firsts.in_unit) * width;
    return (RequestCost){(guint8)__builtin_popcount(firsts.in_sector),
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
    FOR_EACH_LANE (lane, first_lanes(addresses, lanes, BANK_BYTES).in_unit) {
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
