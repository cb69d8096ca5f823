// CUDA as a language: what compiles, what is refused, and what the findings call things. Each
// source is judged as an answer to an exercise that doubles 128 ints, in two blocks of 64.
#include "support/harness.h"

#define SIGNATURE "__global__ void k(const int *in, int *out, int n)\n"
#define BODY(text)                                                                                 \
    "{ int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x; out[i] = 2 * in[i];\n" text \
    "\n}\n"
// Its text is on line 3.
#define KERNEL(text) SIGNATURE BODY(text)

static Outcome *check(const char *source)
{
    put_json("bank/exercises/x.json",
             "{'format': 1, 'kind': 'code', 'title': 'T', 'prompt': 'P', 'buffers': {"
             "'in': {'type': 'int', 'count': 128, 'random': [1, 99]},"
             "'out': {'type': 'int', 'count': 128, 'output': true}},"
             "'launches': [{'kernel': 'k', 'global': [128], 'local': [64],"
             "'args': ['in', {'local_bytes': 256}, 'out', {'int': 128}]}]}");
    put_file("bank/kernels/x.cu", SIGNATURE "{}\n");
    put_file("bank/answers/x.cu", KERNEL(""));
    put_file("mine.cu", source);
    return GPUQUIZ("check", "x", "--bank", "bank", "--file", "mine.cu", "--json", "--device",
                   "cpu");
}

// These check themselves with `assert`.
static void test_right_kernel(gconstpointer name)
{
    g_autofree char *path = g_strdup_printf("tests/cuda/kernels/%s.cu", (const char *)name);
    g_autofree char *source = get_file(source_path(path));
    g_autoptr(Outcome) outcome = check(source);
    assert_status(outcome, 0);
    check_contains(outcome->out, "parsed and never run", g_str_equal(name, "homework"), G_STRLOC);
}

typedef struct {
    const char *name, *verdict;
    int line; // of the first finding
    const char *says, *source;
} Trial;

// clang-format off
static const Trial trials[] = {
    {"printf", "pass", 0, "7 0.50 word 1099511627776",
     KERNEL("if (i == 7) printf(\"%d %.2f %s %lld\\n\", i, 0.5f, \"word\", 1ll << 40);")},
    {"namespace", "pass", 0, "", "namespace mine { static " KERNEL("") "}"},
    {"overload", "pass", 0, "", "__global__ void k(float *) {}\n" KERNEL("")},
    {"spaced-launch", "pass", 0, "", KERNEL("") "int main() { k << <2, 64 >> > (0, 0, 0); }"},
    {"host-libraries", "pass", 0, "", "#include <cublas_v2.h>\n#include <omp.h>\n" KERNEL("")
     "int main() { cublasHandle_t h; cudaStream_t s; cublasCreate(&h); omp_get_wtime();"
     "cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking); }"},
    {"own-reduce", "pass", 0, "", "#include <cooperative_groups.h>\nusing namespace cooperative_groups;"
     "__device__ int reduce(thread_group, int *, int) { return 0; }" KERNEL("reduce(this_thread_block(), out, 1);")},
    {"corners", "pass", 0, "", KERNEL("const float zero = n - 128, nan = zero / zero;"
     "assert(signbit(fminf(zero, -zero)) && !signbit(fmaxf(-zero, zero)) && (long)nan == LONG_MIN);"
     "assert((unsigned char)(zero + 300) == 44 && __fadd_ru(1, zero + 1e-20f) > 1);")},
    {"complex", "pass", 0, "", "#include <cuComplex.h>\n#include <math_constants.h>\n"
     KERNEL("const cuComplex z = make_cuComplex(0, CUDART_ONE_F); assert(cuCmulf(z, z).x == -1);")},
    {"no-asserts", "pass", 0, "", "#define NDEBUG\n#include <cassert>\n" KERNEL("assert(i < 0);")},
    {"has-include", "pass", 0, "",
     "#if __has_include(\"/etc/passwd\") || __has_include(<../../../../../../../etc/passwd>)\n"
     "#error\n#endif\n" KERNEL("")},

    {"counter-reset", "pass", 0, "", "__device__ unsigned done; " KERNEL("__shared__ bool last;"
     "if (!t) last = atomicAdd(&done, 1) == 1; __syncthreads(); if (last && t == 5) done = 0;")},
    {"volatile-unlock", "pass", 0, "", "__device__ int lock, sum; " KERNEL("if (t) return;"
     "while (atomicCAS(&lock, 0, 1)); __threadfence(); sum++; __threadfence(); *(volatile int *)&lock = 0;")},
    {"bit-fields", "pass", 0, "", KERNEL("struct { unsigned a : 7, b : 9; } x; struct { long c : 40, d : 3; } y;"
     "x.a = t; y.d = -2; assert(x.a == t && y.d == -2);")},
    {"packed-bit-fields", "pass", 0, "", KERNEL("struct __attribute__((packed)) B { unsigned a : 12, b : 12; };"
     "__shared__ B s[64]; s[t].b = t; assert(s[t].b == t);")},
    {"byte-swap", "pass", 0, "", KERNEL("assert(__builtin_bswap32(n) == 0x80000000 && __builtin_bswap64(n) == 1ul << 63);")},
    {"cuda-array", "pass", 0, "", "#include <cuda/std/array>\n" KERNEL("cuda::std::array<int, 2> a{0, t}; assert(a[1] == t);")},
    {"spaces", "pass", 0, "", KERNEL("__shared__ int s; __builtin_assume(t < 64);"
     "assert(__isGlobal(in) && __isShared(&s) && __isLocal(&t) && !__isShared(in));")},
    {"alignas", "pass", 0, "", KERNEL("__shared__ alignas(int4) char s[64]; extern __shared__ alignas(16) int u[];"
     "u[t] = s[t] = 1;")},
    {"rounded-address", "pass", 0, "", KERNEL("extern __shared__ char s[];"
     "if (!t) *(double *)(((size_t)(s + 3) + 7) / 8 * 8) = 1;")},

    {"beside-a-lock", "race", 3, "cells[1]", "__device__ int cells[2]; " KERNEL("if (t) return;"
     "while (atomicCAS(cells, 0, 1)); ((volatile int *)cells)[1] += 1; atomicExch(cells, 0);")},
    {"unset-fill", "uninitialized", 3, "`v`", KERNEL("int v; memset(out + i, v, 4);")},
    {"unset-size", "uninitialized", 3, "a size", KERNEL("int v; memcpy(out + i, in, v);")},
    {"last-lane-reads", "race", 3, "count", KERNEL("__shared__ int count; count = 0; __syncthreads();"
     "if (t < 32 && atomicAdd(&count, 1) >= 0 && t == 31) out[i] += count - 32;")},
    {"early-reset", "race", 3, "done", "__device__ unsigned done; "
     KERNEL("if (!t && atomicAdd(&done, 1) < 2 && blockIdx.x == 1) done = 0;")},
    {"unset-bit-field", "uninitialized", 3, "`x`", KERNEL("struct { unsigned a : 7, b : 9; } x; out[i] = x.a;")},
    {"constant-write", "crash", 3, "only read", "__constant__ int c[128]; " KERNEL("c[i] = 1;")},
    {"private-atomic", "crash", 3, "global or shared", KERNEL("atomicAdd(&t, 1);")},
    {"odd-width", "wrong-output", 3, "width", KERNEL("out[i] += __shfl_down_sync(~0u, 0, 1, 12);")},
    {"false-assumption", "wrong-output", 3, "assume", KERNEL("__builtin_assume(t < 32);")},
    {"overlapping-copy", "wrong-output", 3, "overlap", KERNEL("int a[4] = {}; memcpy(a + 1, a, 12);")},
    {"copy-not-awaited", "race", 4, "s[", "#include <cooperative_groups/memcpy_async.h>\n" KERNEL("__shared__ int s[64];"
     "cooperative_groups::memcpy_async(cooperative_groups::this_thread_block(), s, in + i - t, 256); out[i] = 2 * s[t];")},
    {"race", "race", 3, "__syncthreads()",
     KERNEL("__shared__ int s[64]; s[t] = t; out[i] = s[63 - t];")},
    {"volatile-warp", "race", 3, "hread ",
     KERNEL("__shared__ volatile int s[64]; s[t] = t; __syncthreads();"
            "if (t < 32) for (int d = 16; d; d /= 2) s[t] += s[t + d];")},
    {"shuffle-orders-nothing", "race", 3, "__syncwarp",
     KERNEL("__shared__ int s[64]; s[t] = __shfl_sync(~0u, t, 0); out[i] = s[t ^ 1];")},
    {"no-fence", "race", 3, "__threadfence()",
     "__device__ int done; " KERNEL("if (!t && atomicAdd(&done, 1)) out[i] = out[64 - i];")},
    {"block-fence", "race", 3, "different blocks", "__device__ int done; "
     KERNEL("__threadfence_block(); if (!t && atomicAdd(&done, 1)) out[i] = out[64 - i];")},
    {"block-atomic", "race", 3, "scope", "__device__ int sum; " KERNEL("atomicAdd_block(&sum, 1);")},
    {"early-return", "divergence", 3, "of the block's 64 threads reach this __syncthreads()",
     KERNEL("if (i > 100) return; __syncthreads();")},
    {"mask", "divergence", 3, "__shfl_down_sync",
     KERNEL("if (t % 2) __shfl_down_sync(~0u, t, 2); __syncthreads();")},
    {"dynamic-shared", "out-of-bounds", 3, "Thread 63 of block 0 writes s[64]",
     KERNEL("extern __shared__ int s[]; s[t + 1] = 0;")},
    {"in-library", "out-of-bounds", 3, "in[128]", KERNEL("out[i] = __ldg(in + i + 1);")},
    {"unaligned", "crash", 3, "float4", KERNEL("int4 v = *(const int4 *)(in + 1); out[i] = v.x;")},
    {"unaligned-tile", "crash", 3, "float4",
     KERNEL("__shared__ int s[64][5]; *(int4 *)&s[t][0] = make_int4(1, 2, 3, 4);")},
    {"unaligned-reference", "crash", 1, "float4",
     "template <class V> struct Wide { __device__ V get(const int &x) { return reinterpret_cast<const V &>(x); } }; "
     KERNEL("Wide<int2>().get(in[t]);")},
    {"aligned-casts", "pass", 0, "", KERNEL("__shared__ int s[64][8]; int r[4] = {1, 2, 3, 4};"
     "reinterpret_cast<int4 &>(s[t][4]) = *(int4 *)r; memcpy(r, &s[t][5], 8); assert(r[1] == 3);"
     "float f = 1; assert((int &)f == 0x3f800000);")},
    {"unaligned-from-array", "crash", 3, "float4",
     KERNEL("__shared__ int s[64][5]; int r[4] = {}; *(int4 *)s[t] = *(int4 *)r;")},
    {"aligned-shared", "pass", 0, "",
     KERNEL("__shared__ int s[64][4], u[64][5]; struct Four { int v[4]; } f{};"
            "*(int4 *)s[t] = make_int4(1, 2, 3, 4); *(Four *)u[t] = f;"
            "*(Four *)u[t] = *(Four *)s[t]; __builtin_memcpy(u[t], s[t], 16);")},
    {"unset-member", "uninitialized", 3, "`v`", KERNEL("int2 v; v.x = 1; out[i] = v.y;")},
    {"unset-shared", "uninitialized", 3, "Shared memory", KERNEL("__shared__ int s; out[i] = s;")},
    {"no-return", "uninitialized", 3, "`f`", "__device__ int f(int x) { if (x) return 0; } " KERNEL("out[i] += f(t);")},
    {"assert", "crash", 3, "Thread 6 of block 1 fails the assertion `i != 70`", KERNEL("assert(i != 70);")},
    {"null-function", "crash", 3, "no such function", KERNEL("void (*f)() = 0; f();")},
    {"endless-recursion", "unsupported", 1, "as a loop",
     "__device__ int f(int x) { return f(x + 1); } " KERNEL("f(0);")},

    {"parameters", "build-error", 0, "__global__ void k(int *in, int *out, int)",
     "__global__ void k(const int *in, int *out) {}"},
    {"wide-parameter", "build-error", 0, "unsigned long n", "__global__ void k(int *, int *, size_t n) {}"},
    {"no-kernel", "build-error", 0, "no kernel named 'k'", "int main() {}"},
    {"no-instance", "build-error", 0, "template", "template <int N> " KERNEL("")},
    {"two-instances", "build-error", 0, "both 'k<1>' and 'k<2>'",
     "template <int N> " KERNEL("") "void f() { k<1><<<1, 1>>>(0, 0, 0); k<2><<<1, 1>>>(0, 0, 0); }"},
    {"bounds", "build-error", 0, "allow 32 threads",
     "__global__ void __launch_bounds__(32) k(const int *in, int *out, int n)" BODY("")},
    {"much-shared", "build-error", 0, "bytes of shared memory", KERNEL("__shared__ int s[20000]; s[t] = 0;")},
    {"ptx", "build-error", 3, "inline PTX", KERNEL("asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(t));")},
    {"loose-ptx", "build-error", 3, "Inline PTX", KERNEL("asm(\"mov.u32 %0, %laneid;\" : \"=r\"(t));")},
    {"texture", "build-error", 3, "Textures", KERNEL("cudaTextureObject_t picture;")},
    {"tensor-cores", "build-error", 1, "Tensor cores", "#include <mma.h>\n"},
    {"cub", "build-error", 1, "CUB", "#include <cub/cub.cuh>\n"},
    {"thrust", "build-error", 1, "Thrust", "#include <thrust/sort.h>\n"},
    {"malloc", "build-error", 3, "fixed size", KERNEL("out[i] = *new int;")},
    {"grid-barrier", "build-error", 3, "two launches", KERNEL("cooperative_groups::this_grid().sync();")},
    {"old-shuffle", "build-error", 3, "_sync", KERNEL("__shfl_down(t, 1);")},
    {"host-call", "build-error", 3, "__device__", "int f() { return 1; } " KERNEL("f();")},
    {"host-call-in-helper", "build-error", 1, "host function",
     "int f(); __host__ __device__ int g() { return f(); } " KERNEL("g();")},
    {"std-swap", "build-error", 3, "host function", KERNEL("std::swap(i, t);")},
    {"bodiless", "build-error", 3, "'barrier' is declared but", "__device__ void barrier(int); " KERNEL("barrier(1);")},
    {"opencl", "build-error", 3, "That is OpenCL", KERNEL("get_local_id(0);")},
    {"host-error", "build-error", 5, "missing", KERNEL("") "int main() { missing(); }"},
    {"include-path", "build-error", 1, "cannot be included", "#include \"/etc/passwd\"\n"},
    {"include-upwards", "build-error", 1, "cannot be included", "#include <../../../../../../etc/passwd>\n"},
    {"include-answer", "build-error", 1, "cannot be included", "#include \"bank/answers/x.cu\"\n"},
    {"embed", "build-error", 2, "cannot be included", "char text[] = {\n#embed \"/etc/passwd\"\n};"},
    {"posing-as-header", "build-error", 0, "#line", "#define N 1\n#line N \"/gpuquiz/x\"\n" KERNEL("")},
};
// clang-format on

static void test_trial(gconstpointer data)
{
    const Trial *trial = data;
    g_autoptr(Outcome) outcome = check(trial->source);
    assert_contains(outcome->out, trial->says);
    assert_lacks(outcome->out, "ork-item");
    g_assert_cmpstr(text_at(outcome->json, "results.0.verdict"), ==, trial->verdict);
    const cJSON *line = json_at(outcome->json, "results.0.findings.0.line");
    g_assert_cmpint(cJSON_IsNumber(line) ? (int)line->valuedouble : 0, ==, trial->line);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add_data("/right/cpp", "cpp", test_right_kernel);
    harness_add_data("/right/rules", "rules", test_right_kernel);
    harness_add_data("/right/together", "together", test_right_kernel);
    harness_add_data("/right/homework", "homework", test_right_kernel);
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        g_autofree char *path = g_strconcat("/trial/", trials[i].name, NULL);
        harness_add_data(path, &trials[i], test_trial);
    }
    return harness_run();
}
