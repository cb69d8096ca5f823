// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void copy_tail(global const Key *keys, global const uint *values,
                      global Key *keys_out, global uint *values_out, int start,
                      int end)
{
    // Your code here.
}
