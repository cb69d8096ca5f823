kernel void ones_before(global const ulong *seats, global const int *place,
                        global int *ahead, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    ulong below = (1 << place[i]) - 1;
    ahead[i] = popcount(seats[i] & below);
}
