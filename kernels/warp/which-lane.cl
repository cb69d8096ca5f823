#include "warp.h"

kernel void locate(global uint *place, int x, int y)
{
    WARP_BEGIN;
    const uint number = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const uint2 mine = (uint2)(number / 32, warp_lane());
    if (get_local_id(0) == x && get_local_id(1) == y) {
        place[0] = mine.x;
        place[1] = mine.y;
    }
}
