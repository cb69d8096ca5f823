kernel void sign_cells(global int *owner, int n)
{
    int id = get_global_id(0);
    int stride = get_global_size(0);
    for (int i = id; i < n; i += stride)
        owner[i] = id;
}
