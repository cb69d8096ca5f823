// A group that holds an earlier ticket has started, so waiting for it is safe.
kernel void chain(global const int *in, global int *out, global int *state)
{
    local int ticket, sum;
    const int lid = get_local_id(2) * 2 + get_local_id(0);
    if (lid == 0)
        ticket = atomic_inc(state), sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&sum, in[4 * ticket + lid]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid > 0)
        return;
    int before = 0;
    while (ticket > 0 && before == 0)
        before = atomic_or(state + ticket, 0);
    atomic_xchg(state + ticket + 1, out[ticket] = before + sum);
}
