// The store is atomic, but the read before it is a step of its own.
kernel void transfer(global const int *from, global const int *to,
                     global const int *amount, global int *balance, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    atomic_xchg(&balance[from[i]], balance[from[i]] - amount[i]);
    atomic_xchg(&balance[to[i]], balance[to[i]] + amount[i]);
}
