// TODO: this sampler gives one copy of the tile on a border of zeros.
constant sampler_t tiled =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void wallpaper(read_only image2d_t tile, write_only image2d_t out,
                      int2 origin)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at >= get_image_dim(out)))
        return;
    write_imagei(out, at, read_imagei(tile, tiled, at - origin));
}
