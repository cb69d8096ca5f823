kernel void scan_lists(global const int *in, global const int *head, global int *out)
{
    local int2 posted[8];
    int lid = get_local_id(0);
    int sum = in[lid], done = head[lid];
    for (int step = 1; step < 8; step *= 2) {
        posted[lid] = (int2)(sum, done);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid >= step && !done) {
            sum += posted[lid - step].x;
            done = posted[lid - step].y;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[lid] = sum;
}
