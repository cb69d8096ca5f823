// The new barrier comes after all the refills.
#define TILE 16

kernel void vector_times_matrix(global const int *v, global const int *m, global int *out,
                                int rows, int columns)
{
    local int tile[TILE];
    int x = get_global_id(0), lid = get_local_id(0);
    int sum = 0;
    for (int first = 0; first < rows; first += TILE) {
        int length = min(TILE, rows - first);
        if (lid < length)
            tile[lid] = v[first + lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (x < columns) {
            for (int k = 0; k < length; k++)
                sum += tile[k] * m[(first + k) * columns + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x < columns)
        out[x] = sum;
}
