kernel void changes(global const int *video, global int *out,
                    int width, int height, int frames)
{
    // TODO: find this work-item's column, row and frame, and fill that cell.
}
