// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

__global__ void copy_tail(const Key *keys, const unsigned *values,
                          Key *keys_out, unsigned *values_out, int start,
                          int end)
{
    int i = start + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < end) {
        keys_out[i] = keys[i];
        values_out[i] = values[i];
    }
}
