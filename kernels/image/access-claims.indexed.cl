kernel void first_pixel(read_only image2d_t picture, global float4 *out)
{
    out[0] = picture[0];
}
