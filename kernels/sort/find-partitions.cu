// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

__global__ void find_partitions(const Key *keys, int2 *starts, int2 *sizes,
                                int run, int piece, int n)
{
    // Your code here.
}
