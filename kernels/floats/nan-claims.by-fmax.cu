__global__ void by_fmax(const float *in, int *holds)
{
    float x = in[0];
    holds[0] = fmaxf(1.0f, x) == 1.0f;
}
