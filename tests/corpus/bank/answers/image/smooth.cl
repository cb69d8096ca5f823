kernel void smooth(read_only image2d_t in, write_only image2d_t out, sampler_t edge)
{
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    if (all(p < get_image_dim(in)))
        write_imagef(out, p, (read_imagef(in, edge, p) + read_imagef(in, edge, p + (int2)(1, 0))) / 2);
}
