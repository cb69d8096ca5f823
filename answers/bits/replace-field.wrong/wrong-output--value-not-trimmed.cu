#include <climits>

// A large or negative value spills into the bits above the field.
__global__ void replace_field(unsigned *words, const int *values, int low,
                              int width, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned mask = UINT_MAX >> (32 - width) << low;
    unsigned field = (unsigned)values[i] << low;
    words[i] = (words[i] & ~mask) | field;
}
