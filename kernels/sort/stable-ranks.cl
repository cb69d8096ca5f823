kernel void sort_by_rank(global const int *keys, global const char *values,
                         global char *out)
{
    const int i = get_global_id(0);
    int rank = 0;
    for (int j = 0; j < 6; j++)
        rank += keys[j] < keys[i] || (keys[j] == keys[i] && j < i);
    out[rank] = values[i];
}
