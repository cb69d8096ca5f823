kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) < n)
        *out += in[get_global_id(0)]; // here
}
