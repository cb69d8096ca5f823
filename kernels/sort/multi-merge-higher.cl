// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void multi_merge_higher(global const Key *keys,
                               global const uint *values, global Key *keys_out,
                               global uint *values_out,
                               global const int2 *starts,
                               global const int2 *sizes, int run, int piece)
{
    // Your code here.
}
