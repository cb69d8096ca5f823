// Every fourth row of work-items turns 4 by 4 patches, with no tile.
#define TILE 16

kernel void transpose(global const int *in, global int *out, int width, int height)
{
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    int lx = 4 * get_local_id(0), ly = get_local_id(1);
    int x = left + lx, y = top + ly;
    if (ly % 4 != 0 || x >= width || y >= height)
        return;
    global const int *from = &in[y * width + x];
    int16 patch = (int16)(vload4(0, from), vload4(0, from + width),
                          vload4(0, from + 2 * width), vload4(0, from + 3 * width));
    global int *to = &out[x * height + y];
    vstore4(patch.s048c, 0, to);
    vstore4(patch.s159d, 0, to + height);
    vstore4(patch.s26ae, 0, to + 2 * height);
    vstore4(patch.s37bf, 0, to + 3 * height);
}
