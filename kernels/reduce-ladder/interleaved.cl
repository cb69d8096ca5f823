#define GROUP 256
#define SLICE 2048

kernel void slice_sums(global const int *in, global int *out, int n)
{
    int t = get_local_id(0);
    int start = get_group_id(0) * SLICE, end = min(start + SLICE, n);
    if (t == 0) {
        int total = 0;
        for (int i = start; i < end; i++)
            total += in[i];
        out[get_group_id(0)] = total;
    }
}
