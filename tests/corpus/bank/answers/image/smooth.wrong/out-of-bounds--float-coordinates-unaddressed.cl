constant sampler_t none = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
kernel void smooth(read_only image2d_t in, write_only image2d_t out, sampler_t edge)
{
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    if (all(p < get_image_dim(in)))
        write_imagef(out, p, (read_imagef(in, p) + read_imagef(in, none, (float2)(p.x + 1, p.y))) / 2); // here
}
