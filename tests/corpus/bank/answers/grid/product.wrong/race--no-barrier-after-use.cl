kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    local float left[TILE][TILE], right[TILE][TILE];
    int x = get_global_id(0), y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        left[ly][lx] = y < n && t + lx < n ? a[y * n + t + lx] : 0;
        right[ly][lx] = x < n && t + ly < n ? b[(t + ly) * n + x] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += left[ly][k] * right[k][lx];
    }
    if (x < n && y < n)
        c[y * n + x] = sum;
}
// says: left[0][0]
// says: Work-item (0, 0)
// says: another barrier after line 11
