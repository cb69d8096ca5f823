kernel void around(global const short *in, global short *out, int3 size)
{
    local short row[2][2][6];
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    int i = (z * size.y + y) * size.x + x;
    row[z % 2][y % 2][x % 4 + 1] = in[min(i, 59)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x < size.x && z < size.z)
        out[i] = row[z % 2][y % 2][x % 4]; // here
}
// says: row[0][0][0]
