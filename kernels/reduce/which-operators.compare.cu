__device__ int add_sat(int x, int y)
{
    long long sum = (long long)x + y;
    return sum > INT_MAX ? INT_MAX : sum < INT_MIN ? INT_MIN : (int)sum;
}

__device__ int op(int claim, int x, int y)
{
    switch (claim) {
    case 1: return min(x, y);
    case 2: return (int)((unsigned)x - (unsigned)y);
    case 3: return x ^ y;
    case 4: return add_sat(x, y);
    default: return x != 0 ? x : y;
    }
}

__constant__ int samples[4] = {0, 5, INT_MAX, -INT_MAX};

// Each of 256 threads tries one way to draw four values from the samples.
__global__ void compare(int *disagreements, int claim)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int a = samples[i & 3], b = samples[i >> 2 & 3];
    int c = samples[i >> 4 & 3], d = samples[i >> 6];
    int loop = op(claim, op(claim, op(claim, a, b), c), d);
    int tree = op(claim, op(claim, a, c), op(claim, b, d));
    if (loop != tree)
        atomicAdd(disagreements, 1);
}
