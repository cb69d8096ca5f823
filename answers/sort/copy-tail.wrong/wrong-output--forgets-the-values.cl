// A key without its value is half a pair.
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
    const int i = start + get_global_id(0);
    if (i < end) {
        keys_out[i] = keys[i];
    }
}
