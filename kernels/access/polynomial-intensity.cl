kernel void horner(global const float *in, global const float *lead, global float *out, int degree)
{
    int i = get_global_id(0);
    float x = in[i];
    float y = lead[i];
    for (int k = 0; k < degree; k++)
        y = y * x + 1.0f;
    out[i] = y;
}
