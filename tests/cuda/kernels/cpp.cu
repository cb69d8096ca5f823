// C++ as it is written in kernels.
#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cuda_runtime.h>
#include <limits>
#include <utility>

namespace geometry
{
__host__ __device__ inline float3 operator+(float3 a, const float3 &b)
{
    return make_float3(a.x + b.x, a.y + b.y, a.z + b.z);
}

struct Box {
    float3 low{0, 0, 0}, high;
    __device__ float width() const { return high.x - low.x; }
};
} // namespace geometry

template <class T> struct View {
    T *data;
    int size;
    __device__ T &operator[](int i) const { return data[i]; }
};

// Its array is indexed at run time, so it stays in memory, with its pointer.
struct Stack {
    const int *source;
    int items[4], count;
};

__device__ Stack fill(const int *source, int count)
{
    Stack stack{source, {}, 0};
    while (stack.count < count)
        stack.items[stack.count++] = 1;
    return stack;
}

struct Shape {
    __device__ virtual int corners() const = 0;
    __device__ virtual ~Shape() {}
};
struct Square : Shape {
    __device__ int corners() const override { return 4; }
};
struct Triangle : Shape {
    __device__ int corners() const override { return 3; }
};

enum class Side : uint8_t { left, right };
union Bits {
    float real;
    uint32_t whole;
    uchar4 bytes;
};

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int counter;

template <class F> __device__ __forceinline__ void repeat(int times, F &&body)
{
#pragma unroll 4
    for (int i = 0; i < times; i++)
        body(i);
}

template <int N> __device__ int power(int x)
{
    if constexpr (N == 0)
        return 1;
    else
        return x * power<N - 1>(x);
}

__device__ int plus(int a, int b) { return a + b; }
__device__ int times(int a, int b) { return a * b; }
__device__ int (*operations[2])(int, int) = {plus, times};
__device__ __noinline__ int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

extern "C" __global__ void __launch_bounds__(64, 2)
    k(const int *__restrict__ in, int *__restrict__ out, int n)
{
    using namespace geometry;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const dim3 size = blockDim;
    const uint3 place = threadIdx;
    assert(size.x == 64 && size.y == 1 && place.x == i % 64 && gridDim.x == 2 && warpSize == 32);

    Box box;
    box.high = box.low + float3{1, 2, (float)i};
    assert(box.width() == 1 && box.high.z == i);
    float4 partly;
    partly.y = 2;
    const float4 copy = partly;
    assert(copy.y == 2);
    uchar4 bytes;
    bytes.x = bytes.y = bytes.z = bytes.w = 1;
    assert(*reinterpret_cast<int *>(&bytes) == 0x01010101);
    Bits bits;
    bits.real = 1;
    assert(bits.whole == 0x3f800000 && bits.bytes.w == 0x3f);

    int sum = 0;
    repeat(4, [&](int j) { sum += weights[j]; });
    assert(sum == 10 && power<3>(i) == i * i * i);
    const auto [quotient, rest] = int2{i / 3, i % 3};
    assert(quotient * 3 + rest == i);
    const Stack stack = fill(in, i % 4);
    assert(stack.source[i] == in[i] && stack.count == i % 4);

    const Square square;
    const Triangle triangle;
    const Shape &shape = i % 2 ? (const Shape &)square : triangle;
    assert(shape.corners() == 3 + i % 2 && operations[i % 2](3, 4) == (i % 2 ? 12 : 7));
    assert(gcd(12 * (i + 1), 18 * (i + 1)) == 6 * (i + 1) && fibonacci(7) == 13);
    const Side side = i % 2 ? Side::left : Side::right;
    assert((side == Side::left) == (i & 1) && atomicAdd(&counter, 1) < n);

    assert(min(threadIdx.x, 5) <= 5 && max(1.0f, 2.0) == 2 && std::min(i, 3) <= 3);
    assert(std::sqrt(16) == 4 && std::abs(-2.5f) == 2.5f && abs(-i) == i && std::floor(2.5) == 2);
    assert(std::numeric_limits<float>::infinity() == INFINITY && std::isnan(sqrtf(-1.0f - i)));
    assert(fabs(pow(2.0f, 3) - 8) < 1e-5 && fabs(std::pow(2, 0.5) - M_SQRT2) < 1e-9);

    extern __shared__ int4 staged[];
    if (threadIdx.x < 16)
        staged[threadIdx.x] = __ldg(reinterpret_cast<const int4 *>(in) + blockIdx.x * 16 + threadIdx.x);
    __syncthreads();
    const View<int> view{out, n};
    view[i] = 2 * reinterpret_cast<int *>(staged)[threadIdx.x];
}
