// Writes the old value back over the update.
kernel void transfer(global const int *from, global const int *to,
                     global const int *amount, global int *balance, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    balance[from[i]] = atomic_sub(&balance[from[i]], amount[i]);
    balance[to[i]] = atomic_add(&balance[to[i]], amount[i]);
}
