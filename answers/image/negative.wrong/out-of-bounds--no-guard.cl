kernel void negative(read_only image2d_t in, write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 pixel = read_imagef(in, at);
    write_imagef(out, at, (float4)(1.0f - pixel.xyz, pixel.w));
}
