kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    local float left[TILE][TILE], right[TILE][TILE];
    int x = get_global_id(0), y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);
    float sum = 0;
    for (int t = (n - 1) / TILE * TILE; t >= 0; t -= TILE) {
        left[ly][lx] = y < n && t + lx < n ? a[y * n + t + lx] : 0;
        if (x < n && t + ly < n)
            right[ly][lx] = b[(t + ly) * n + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += left[ly][k] * right[k][lx]; // here
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x < n && y < n)
        c[y * n + x] = sum;
}
