namespace course
{
namespace detail
{
constexpr int slope = 3;
int apply(int x)
{
    return slope * x + 1;
}
} // namespace detail

__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = detail::apply(in[i]);
}
} // namespace course
