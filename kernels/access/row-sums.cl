kernel void row_sums(global const int *in, global int *out, int width)
{
    int y = get_group_id(0);
    if (get_local_id(0) == 0) {
        int sum = 0;
        for (int x = 0; x < width; x++)
            sum += in[y * width + x];
        out[y] = sum;
    }
}
