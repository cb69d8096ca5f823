__global__ void by_choice(const float *in, int *holds)
{
    float x = in[0];
    holds[0] = (1.0f > x ? 1.0f : x) == 1.0f;
}
