constant sampler_t tiled =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

kernel void wallpaper(read_only image2d_t tile, write_only image2d_t out,
                      int2 origin)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at >= get_image_dim(out)))
        return;
    float2 size = convert_float2(get_image_dim(tile));
    float2 point = (convert_float2(at - origin) + 0.5f) / size;
    write_imagei(out, at, read_imagei(tile, tiled, point));
}
