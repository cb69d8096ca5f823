#define ADD(space, cell, value)                                                        \
    for (int seen = as_int(*(cell)), tried = ~seen; seen != tried;) {                  \
        tried = seen;                                                                  \
        seen = atomic_cmpxchg((space int *)(cell), tried, as_int(as_float(tried) + value)); \
    }
kernel void total(global const float *in, global float *out, int n)
{
    local float sum;
    if (get_local_id(0) == 0)
        sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n)
        ADD(local, &sum, in[get_global_id(0)])
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        ADD(global, out, sum)
}
