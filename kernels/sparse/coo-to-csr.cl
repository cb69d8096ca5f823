kernel void find_starts(global const int *rows, global int *row_starts,
                        int entries, int height)
{
    // Your code here.
}
