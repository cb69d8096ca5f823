// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

__global__ void merge_lower(const Key *keys, const unsigned *values,
                            Key *keys_out, unsigned *values_out, int run, int n)
{
    // Your code here.
}
