constant sampler_t between = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void smooth(read_only image2d_t in, write_only image2d_t out, sampler_t edge)
{
    int x = get_global_id(0), y = get_global_id(1), w = get_image_width(out), h = get_image_height(out);
    if (x < w && y < h)
        write_imagef(out, (int2)(x, y), read_imagef(in, between, (float2)((x + 1.0f) / w, (y + 0.5f) / h)));
}
