kernel void count_runs(global const int *pixels, global int *counts, global int *issued,
                       int slot, int apart, int stride)
{
    int first = get_global_id(0) * apart;
    int run = 0;
    for (int k = 0; k < 4; k++) {
        int i = first + k * stride;
        run++;
        if (k == 3 || pixels[i + stride] != pixels[i]) {
            atomic_add(&counts[pixels[i]], run);
            atomic_inc(&issued[slot]);
            run = 0;
        }
    }
}
