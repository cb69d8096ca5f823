// The plain subtraction can still wipe out an update.
kernel void transfer(global const int *from, global const int *to,
                     global const int *amount, global int *balance, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    balance[from[i]] -= amount[i];
    atomic_add(&balance[to[i]], amount[i]);
}
