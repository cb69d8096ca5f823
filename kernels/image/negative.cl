kernel void negative(read_only image2d_t in, write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    // TODO: if there is a pixel here, read it and write its negative.
}
