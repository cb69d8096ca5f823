kernel void scale_add(global const int *a, global const int *b,
                      global int *out, int k)
{
    // TODO: find this work-item's number, and fill its cell of out.
}
