#define D 4     // Floats in a query, a key or a value.
#define TILE 32 // The size of a work-group, and keys in a tile.

kernel void attention(global const float *q, global const float *k, global const float *v,
                      global float *out, int queries, int keys)
{
    local float k_tile[TILE * D], v_tile[TILE * D];
    int lid = get_local_id(0);
    int i = get_global_id(0);
    // Go through the keys a tile at a time, and store row i of out.
}
