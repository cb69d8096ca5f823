kernel void by_fmax(global const float *in, global int *holds)
{
    float x = in[0];
    holds[0] = fmax(1.0f, x) == 1.0f;
}
