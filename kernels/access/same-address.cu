__global__ void mix_tracks(const int *in, const int *weights, int *out, int tracks)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int k = 0; k < tracks; k++)
        sum += weights[k] * in[k * 32 + i];
    out[i] = sum;
}
