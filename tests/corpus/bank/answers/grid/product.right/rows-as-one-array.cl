kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    local float left[TILE][TILE], right[TILE][TILE];
    local float *flat = &left[0][0];
    int x = get_global_id(0), y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        flat[ly * TILE + lx] = y < n && t + lx < n ? a[y * n + t + lx] : 0;
        ((local float *)right)[lx * TILE + ly] = x < n && t + ly < n ? b[(t + ly) * n + x] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += dot(vload4(0, left[ly]), vload4(lx, &right[0][0]));
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x < n && y < n)
        c[y * n + x] = sum;
}
