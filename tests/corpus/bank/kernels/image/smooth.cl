kernel void smooth(read_only image2d_t in, write_only image2d_t out, sampler_t edge)
{
}
