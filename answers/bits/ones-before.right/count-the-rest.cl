// Counts the whole row, less the seats from this place up.
kernel void ones_before(global const ulong *seats, global const int *place,
                        global int *ahead, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    ahead[i] = popcount(seats[i]) - popcount(seats[i] >> place[i]);
}
