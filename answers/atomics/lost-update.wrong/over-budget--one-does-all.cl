// Avoids the race by leaving everything to one work-item.
kernel void transfer(global const int *from, global const int *to,
                     global const int *amount, global int *balance, int n)
{
    if (get_global_id(0) != 0)
        return;
    for (int i = 0; i < n; i++) {
        balance[from[i]] -= amount[i];
        balance[to[i]] += amount[i];
    }
}
