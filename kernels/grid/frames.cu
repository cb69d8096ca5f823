__global__ void changes(const int *video, int *out, int width, int height,
                        int frames)
{
    // TODO: find this thread's column, row and frame, and fill that cell.
}
