kernel void times_zero(global const float *in, global int *holds)
{
    float big = in[0];
    holds[0] = big * 0.0f == 0.0f;
}
