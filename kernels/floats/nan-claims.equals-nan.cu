__global__ void equals_nan(const float *in, int *holds)
{
    float x = in[0];
    holds[0] = x == NAN;
}
