__device__ short to_sample(float x)
{
    return min(max(__float2int_rn(x), -32768), 32767);
}

__global__ void amplify(const short2 *in, short2 *out, float gain, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    short2 sample = in[i];
    out[i] = make_short2(to_sample(sample.x * gain),
                         to_sample(sample.y * gain));
}
