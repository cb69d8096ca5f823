template <class T> struct Shared {
    __device__ operator T *()
    {
        extern __shared__ unsigned char raw[];
        return reinterpret_cast<T *>(raw);
    }
};

__global__ void sum(const int *in, int *out, int n)
{
    int *s = Shared<int>();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[threadIdx.x] = i < n ? in[i] : 0;
    __syncthreads();
    if (threadIdx.x == blockDim.x - 1) {
        int total = 0;
        for (int k = 0; k < blockDim.x; k++)
            total += s[k];
        out[blockIdx.x] = total;
    }
}
