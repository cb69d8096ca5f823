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
    // Your code here.
}
