constant sampler_t smooth =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void sample_row(read_only image2d_t row, global float *out)
{
    out[0] = read_imagef(row, smooth, (float2)(1.0f, 0.5f)).x;
    out[1] = read_imagef(row, smooth, (float2)(1.5f, 0.5f)).x;
    out[2] = read_imagef(row, smooth, (float2)(2.75f, 0.5f)).x;
}
