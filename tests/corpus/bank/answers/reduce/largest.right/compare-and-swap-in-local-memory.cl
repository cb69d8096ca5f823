kernel void largest(global const int *in, global int *out, int n)
{
    volatile local int top;
    top = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int mine = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    for (int guess = top; guess < mine; guess = top)
        atomic_cmpxchg(&top, guess, mine);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_max(out, top);
}
