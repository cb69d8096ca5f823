__global__ void times_zero(const float *in, int *holds)
{
    float big = in[0];
    holds[0] = big * 0.0f == 0.0f;
}
