kernel void count_twins(global const int *in, global int *twins, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    int start = i - lid;
    int size = min((int)get_local_size(0), n - start); // the values in this group
    if (i < n) {
        int count = 0;
        for (int k = 0; k < size; k++)
            count += k != lid && in[start + k] == in[i];
        twins[i] = count;
    }
}
