kernel void sort_tiles(global const int *in, global int *out, local int *tile,
                       int n)
{
    // Your code here.
}
