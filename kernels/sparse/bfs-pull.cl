kernel void pull(global const int *starts, global const int *neighbours,
                 global const int *before, global int *after, int n, int depth)
{
    // Your code here.
}
