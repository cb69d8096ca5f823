template <class T> class Span
{
    T *data_;
    int size_;

  public:
    __device__ Span(T *data, int size) : data_(data), size_(size)
    {
    }
    __device__ bool has(int i) const
    {
        return i < size_;
    }
    __device__ T &operator[](int i) const
    {
        return data_[i];
    }
};

__global__ void affine(const int *in, int *out, int n)
{
    Span<const int> from(in, n);
    Span<int> to(out, n);
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int x = from[i];
    if (to.has(i))
        to[i] = 3 * x + 1;
}
