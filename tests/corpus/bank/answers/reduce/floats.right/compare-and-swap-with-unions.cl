inline void add(volatile __global float *cell, const float value)
{
    union { unsigned int bits; float number; } before, after;
    do {
        before.number = *cell;
        after.number = before.number + value;
    } while (atomic_cmpxchg((volatile __global unsigned int *)cell, before.bits, after.bits) != before.bits);
}
kernel void total(global const float *in, global float *out, int n)
{
    if (get_global_id(0) < n)
        add(out, in[get_global_id(0)]);
}
