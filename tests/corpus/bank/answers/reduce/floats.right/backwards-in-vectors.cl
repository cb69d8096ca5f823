kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) != 149)
        return;
    float3 sum = 0;
    for (int i = n / 3 - 1; i >= 0; i--)
        sum += vload3(i, in);
    *out = dot((float4)(sum, 1), (float4)(1, 1, 1, 0));
}
