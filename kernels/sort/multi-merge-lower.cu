// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

__global__ void multi_merge_lower(const Key *keys, const unsigned *values,
                                  Key *keys_out, unsigned *values_out,
                                  const int2 *starts, const int2 *sizes,
                                  int run, int piece)
{
    // Your code here.
}
