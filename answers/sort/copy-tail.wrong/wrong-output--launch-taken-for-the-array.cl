// Takes work-item i for cell i, so the end of the range is never reached.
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
    const int i = get_global_id(0);
    if (i >= start && i < end) {
        keys_out[i] = keys[i];
        values_out[i] = values[i];
    }
}
