constant sampler_t edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void negative(read_only image2d_t in, write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 pixel = read_imagef(in, edge, at);
    pixel.xyz = (255.0f - 255.0f * pixel.xyz) / 255.0f;
    if (at.x < get_image_width(in) && at.y < get_image_height(in))
        write_imagef(out, at, pixel);
}
