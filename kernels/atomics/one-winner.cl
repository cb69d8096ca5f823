kernel void sit_down(global const int *wants, global int *seats, global int *out)
{
    int i = get_global_id(0);
    int found = atomic_cmpxchg(&seats[wants[i]], 0, i + 1);
    if (found == 0)
        atomic_inc(&out[0]);
    else
        atomic_inc(&out[1]);
}
