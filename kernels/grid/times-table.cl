kernel void times_table(global const int *top, global const int *side,
                        global int *out, int width, int height)
{
    // TODO: find this work-item's column and row, and fill that cell.
}
