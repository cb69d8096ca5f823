constant sampler_t sampler =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void sample_row(read_only image2d_t row, global int *out, int first)
{
    int i = get_global_id(0);
    int x = first + i;
    out[i] = read_imagei(row, sampler, (int2)(x, 0)).x;
}
