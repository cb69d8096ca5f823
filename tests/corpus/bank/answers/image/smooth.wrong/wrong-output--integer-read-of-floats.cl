kernel void smooth(read_only image2d_t in, write_only image2d_t out, sampler_t edge)
{
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    if (all(p < get_image_dim(in)))
        write_imagef(out, p, convert_float4(read_imageui(in, edge, p))); // here
}
// says: read_imagef
