#define D 4     // Floats in a query, a key or a value.
#define TILE 32 // The size of a block, and keys in a tile.

__global__ void attention(const float *q, const float *k, const float *v, float *out,
                          int queries, int keys)
{
    __shared__ float k_tile[TILE * D], v_tile[TILE * D];
    int tid = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float query[D], mix[D];
    for (int d = 0; d < D; d++) {
        query[d] = i < queries ? q[i * D + d] : 0.0f;
        mix[d] = 0.0f;
    }
    float top = -INFINITY, sum = 0.0f;
    for (int first = 0; first < keys; first += TILE) {
        int count = min(TILE, keys - first);
        for (int cell = tid; cell < TILE * D; cell += TILE) {
            k_tile[cell] = cell < count * D ? k[first * D + cell] : 0.0f;
            v_tile[cell] = cell < count * D ? v[first * D + cell] : 0.0f;
        }
        __syncthreads();
        for (int j = 0; j < TILE; j++) {
            float score = 0.0f;
            for (int d = 0; d < D; d++)
                score += query[d] * k_tile[j * D + d];
            score *= 0.5f;
            float next = fmaxf(top, score);
            float shrink = expf(top - next), weight = expf(score - next);
            sum = sum * shrink + weight;
            for (int d = 0; d < D; d++)
                mix[d] = mix[d] * shrink + weight * v_tile[j * D + d];
            top = next;
        }
        __syncthreads(); // Everyone has finished with this tile.
    }
    if (i < queries)
        for (int d = 0; d < D; d++)
            out[i * D + d] = mix[d] / sum;
}
