__global__ void three_calls(int *cell, int *out, int a, int b)
{
    out[0] = atomicAdd(cell, a);
    out[1] = atomicMin(cell, b);
    out[2] = atomicAdd(cell, 1);
    out[3] = cell[0];
}
