typedef struct { float left[TILE][TILE + 1], right[TILE * TILE]; } Tiles;
kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    local Tiles sets[2];
    const int2 at = (int2)(get_global_id(0), get_global_id(1)), in = at % TILE;
    float sum = 0;
    for (int t = 0; t * TILE < n; t++) {
        local Tiles *set = sets + (t & 1);
        const int2 from = in + t * TILE;
        if (all((int2)(from.x, at.y) < n))
            set->left[in.y][in.x] = a[at.y * n + from.x];
        if (all((int2)(at.x, from.y) < n))
            set->right[in.y * TILE + in.x] = b[from.y * n + at.x];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = min(TILE, n - t * TILE); k--;)
            sum = mad(set->left[in.y][k], set->right[k * TILE + in.x], sum);
    }
    if (!any(at >= n))
        c[at.y * n + at.x] = sum;
}
