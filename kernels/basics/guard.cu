__global__ void drop_negatives(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: keep the spare threads out, and turn negatives into 0.
    out[i] = in[i];
}
