kernel void chunk_sums(global const int *in, global int *out, int chunk)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int k = 0; k < chunk; k++)
        sum += in[i * chunk + k];
    out[i] = sum;
}
