#define TILE 16

kernel void transpose(global const int *in, global int *out, int width, int height)
{
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    int lx = 4 * get_local_id(0), ly = get_local_id(1);
    int x = left + lx, y = top + ly;
    if (x < width && y < height) {
        int4 four = vload4(0, &in[y * width + x]);
        out[x * height + y] = four.s0;
        out[(x + 1) * height + y] = four.s1;
        out[(x + 2) * height + y] = four.s2;
        out[(x + 3) * height + y] = four.s3;
    }
}
