kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    ushort kept[4];
    vstore_half2_rtz((float2)(3.0009f, 1), 1, (half *)kept);
    const float2 line = vload_half2(1, (half *)kept);
    out[i] = (int)line.x * in[i] + (line.x == 3 && line.y == 1);
}
