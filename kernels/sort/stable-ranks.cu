__global__ void sort_by_rank(const int *keys, const char *values, char *out)
{
    int i = threadIdx.x;
    int rank = 0;
    for (int j = 0; j < 6; j++)
        rank += keys[j] < keys[i] || (keys[j] == keys[i] && j < i);
    out[rank] = values[i];
}
