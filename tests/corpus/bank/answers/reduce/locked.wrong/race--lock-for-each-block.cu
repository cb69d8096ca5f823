class Guard
{
    int *lock;

  public:
    __device__ explicit Guard(int *l) : lock(l)
    {
        while (atomicExch(lock, 1))
            __nanosleep(20);
        __threadfence();
    }
    __device__ ~Guard()
    {
        __threadfence();
        atomicExch(lock, 0);
    }
};

__global__ void total(const int *in, int *out, int *state, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x,
        x = __reduce_add_sync(0xffffffff, i < n ? in[i] : 0);
    if (threadIdx.x % 32 == 0) {
        Guard guard{state + blockIdx.x};
        *out += x;
    }
}
