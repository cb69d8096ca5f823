kernel void add_bonus(global const int *score, global const int *bonus,
                      global int *out, int n)
{
    int group = get_group_id(0);
    int i = group * get_global_size(0) + get_local_id(0);
    if (i < n)
        out[i] = score[i] + bonus[group];
}
