float4 pixel(read_only image2d_t image, int x, int y)
{
    return read_imagef(image, (int2)(min(x, get_image_width(image) - 1), y));
}
kernel void smooth(read_only image2d_t in, write_only image2d_t out, sampler_t edge)
{
    const sampler_t none = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    int x = get_global_id(0), y = get_global_id(1);
    if (x < 7 && y < 5)
        write_imagef(out, (int2)(x, y),
                     mix(read_imagef(in, none, (float2)(x + 0.5f, y + 0.5f)), pixel(in, x + 1, y), 0.5f));
}
