kernel void reverse(global int *data, int n)
{
    int i = get_global_id(0);
    // TODO: decide which cells, if any, belong to this work-item alone.
}
