kernel void around(global const short *in, global short *out, int3 size)
{
    local short box[4][4][6];
    int lx = get_local_id(0), ly = get_local_id(1), lz = get_local_id(2);
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    for (int k = lz; k < 4; k += 2)
        for (int j = ly; j < 4; j += 2)
            for (int i = lx; i < 6; i += 4)
                box[k][j][i] = in[(clamp(z - lz + k - 1, 0, size.z - 1) * size.y +
                                   clamp(y - ly + j - 1, 0, size.y - 1)) * size.x +
                                  clamp(x - lx + i - 1, 0, size.x - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    lx++, ly++, lz++;
    if (x < size.x && y < size.y && z < size.z)
        out[(z * size.y + y) * size.x + x] = box[lz][ly][lx - 1] + box[lz][ly][lx + 1] +
            box[lz][ly - 1][lx] + box[lz][ly + 1][lx] + box[lz - 1][ly][lx] + box[lz + 1][ly][lx];
}
