kernel void halve(read_only image2d_t in, write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (any(at >= get_image_dim(out)))
        return;
    float4 sum = 0.0f;
    for (int k = 0; k < 4; k++)
        sum += read_imagef(in, 2 * at + (int2)(k % 2, k / 2));
    write_imagef(out, at, sum / 4.0f);
}
