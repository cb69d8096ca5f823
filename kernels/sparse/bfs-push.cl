kernel void expand(global const int *starts, global const int *neighbours,
                   global const int *level, global int *reached, int n,
                   int depth)
{
    // Your code here.
}

kernel void settle(global const int *reached, global int *level, int n,
                   int depth)
{
    // Your code here.
}
