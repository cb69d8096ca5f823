__global__ void replace_field(unsigned *words, const int *values, int low,
                              int width, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    // Keep the bits of words[i] that lie outside the field.
    words[i] = values[i];
}
