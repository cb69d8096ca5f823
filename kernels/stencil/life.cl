kernel void life(global const uchar *now, global uchar *next, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    // Count the live neighbours, and store this cell of next.
}
