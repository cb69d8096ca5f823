// What one request costs on an NVIDIA GPU, from its lanes' addresses alone.
#pragma once

#include "inspector/program.h"

typedef struct {
    guint8 cost;      // sectors, or passes over the banks
    guint8 least;     // the fewest that a request for as many bytes could take
    guint16 together; // how many lanes the banks serve at once
} RequestCost;

// `width` is 1, 2, 4, 8 or 16, and each active lane's address is a multiple of it.
RequestCost global_request_cost(const guint32 addresses[WARP_SIZE], Lanes lanes, guint32 width);
RequestCost local_request_cost(const guint32 addresses[WARP_SIZE], Lanes lanes, guint32 width,
                               bool is_load);
