__global__ void times_table(const int *top, const int *side, int *out,
                            int width, int height)
{
    // TODO: find this thread's column and row, and fill that cell.
}
