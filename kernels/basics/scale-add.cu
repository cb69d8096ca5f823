__global__ void scale_add(const int *a, const int *b, int *out, int k)
{
    // TODO: find this thread's number, and fill its cell of out.
}
