// Each work-item adds up the lengths before its own.
kernel void reserve(global const int *length, global int *start,
                    global int *used, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int before = 0;
    for (int k = 0; k < i; k++)
        before += max(length[k], 0);
    start[i] = length[i] > 0 ? before : -1;
    if (i == n - 1)
        used[0] = before + max(length[i], 0);
}
