__global__ void neither(const float *in, int *holds)
{
    float x = in[0];
    holds[0] = !(x < 1.0f) && !(x >= 1.0f);
}
