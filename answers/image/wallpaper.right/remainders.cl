kernel void wallpaper(read_only image2d_t tile, write_only image2d_t out,
                      int2 origin)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at >= get_image_dim(out)))
        return;
    int2 size = get_image_dim(tile);
    int2 from = ((at - origin) % size + size) % size;
    write_imagei(out, at, read_imagei(tile, from));
}
