#define D 4     // Floats in a query, a key or a value.
#define TILE 32 // The size of a block, and keys in a tile.

__global__ void attention(const float *q, const float *k, const float *v, float *out,
                          int queries, int keys)
{
    __shared__ float k_tile[TILE * D], v_tile[TILE * D];
    int tid = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // Go through the keys a tile at a time, and store row i of out.
}
