kernel void drop_negatives(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    // TODO: keep the spare work-items out, and turn negatives into 0.
    out[i] = in[i];
}
