kernel void advance(global const int *starts, global const int *neighbours,
                    global const int *frontier, global int *level,
                    global int *next, global int *next_count, int count,
                    int depth)
{
    // Your code here.
}
