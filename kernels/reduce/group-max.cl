kernel void group_max(global const int *in, global int *out, local int *part, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    // Fill part, fold it in halves, and let one work-item store the result.
}
