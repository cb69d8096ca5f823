#define D 4     // Floats in a query, a key or a value.
#define TILE 32 // The size of a work-group, and keys in a tile.

kernel void attention(global const float *q, global const float *k, global const float *v,
                      global float *out, int queries, int keys)
{
    local float k_tile[TILE * D], v_tile[TILE * D];
    int lid = get_local_id(0);
    int i = get_global_id(0);
    float query[D], mix[D];
    for (int d = 0; d < D; d++) {
        query[d] = i < queries ? q[i * D + d] : 0.0f;
        mix[d] = 0.0f;
    }
    float top = -INFINITY, sum = 0.0f;
    for (int first = 0; first < keys; first += TILE) {
        int count = min(TILE, keys - first);
        for (int cell = lid; cell < count * D; cell += TILE) {
            k_tile[cell] = k[first * D + cell];
            v_tile[cell] = v[first * D + cell];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < count; j++) {
            float score = 0.0f;
            for (int d = 0; d < D; d++)
                score += query[d] * k_tile[j * D + d];
            score *= 0.5f;
            float next = fmax(top, score);
            float shrink = exp(top - next), weight = exp(score - next);
            sum = sum * shrink + weight;
            for (int d = 0; d < D; d++)
                mix[d] = mix[d] * shrink + weight * v_tile[j * D + d];
            top = next;
        }
        barrier(CLK_LOCAL_MEM_FENCE); // Everyone has finished with this tile.
    }
    if (i < queries)
        for (int d = 0; d < D; d++)
            out[i * D + d] = mix[d] / sum;
}
