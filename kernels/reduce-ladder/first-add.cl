#define GROUP 256
#define SLICE 2048

kernel void slice_sums(global const int *in, global int *out, int n)
{
    local int part[GROUP];
    int t = get_local_id(0), size = get_local_size(0);
    int start = get_group_id(0) * SLICE, end = min(start + SLICE, n);
    int total = 0;
    for (int first = start; first < end; first += size) {
        int i = first + t;
        part[t] = i < end ? in[i] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int step = size / 2; step > 0; step /= 2) {
            if (t < step)
                part[t] += part[t + step];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (t == 0)
            total += part[0];
    }
    if (t == 0)
        out[get_group_id(0)] = total;
}
