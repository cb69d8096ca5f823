// For place 0 the shift by 64 is a shift by 0, and the whole row counts.
kernel void ones_before(global const ulong *seats, global const int *place,
                        global int *ahead, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    ulong below = ULONG_MAX >> (64 - place[i]);
    ahead[i] = popcount(seats[i] & below);
}
