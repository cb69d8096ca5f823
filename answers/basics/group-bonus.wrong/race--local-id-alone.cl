kernel void add_bonus(global const int *score, global const int *bonus,
                      global int *out, int n)
{
    int i = get_local_id(0);
    if (i < n)
        out[i] = score[i] + bonus[get_group_id(0)];
}
