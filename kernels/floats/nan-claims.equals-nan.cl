kernel void equals_nan(global const float *in, global int *holds)
{
    float x = in[0];
    holds[0] = x == NAN;
}
