// What a learner is told about the common compiler errors.
#include "corpus/support.h"

#define KERNEL "kernel void affine(global const int *in, global int *out, int n)"
// The mistake is always on line 2.
#define IN_BODY(mistake) KERNEL " {\n" mistake "\n}\n"
#define AT_TOP(mistake) "\n" mistake "\n"

typedef struct {
    const char *name, *source, *advice;
} Mistake;

static const Mistake mistakes[] = {
    {"cuda/barrier", IN_BODY("__syncthreads();"), "barrier(CLK_LOCAL_MEM_FENCE)"},
    {"cuda/thread", IN_BODY("int i = threadIdx.x;"), "get_local_id(0)"},
    {"cuda/block", IN_BODY("int i = blockIdx.x * blockDim.x;"), "get_group_id(0)"},
    {"cuda/kernel", AT_TOP("__global__ void affine(int *out) {}"), "`kernel void`"},
    {"cuda/shared", IN_BODY("__shared__ int tile[8];"), "`local`"},
    {"cuda/device", AT_TOP("__device__ int f(int x) { return x; }"), "no qualifier"},
    {"cuda/atomic", IN_BODY("atomicAdd(out, 1);"), "atomic_add"},
    {"cuda/vote", IN_BODY("out[0] = __ballot_sync(~0u, 1);"), "warp_ballot"},
    {"cuda/shuffle", IN_BODY("out[0] = __shfl_down_sync(~0u, 1, 1);"), "warp_shuffle"},
    {"cuda/bits", IN_BODY("out[0] = __popc(n);"), "popcount"},
    {"cuda/vector", IN_BODY("float2 v = make_float2(1, 2);"), "(float4)(a, b, c, d)"},
    {"c/math", IN_BODY("out[0] = sqrtf(2);"), "Drop the f"},
    {"c/sized-type", IN_BODY("uint32_t x = 1;"), "uchar, ushort, uint"},
    {"c/allocation", IN_BODY("int *p = malloc(4 * n);"), "fixed size"},
    {"c/library", IN_BODY("memset(out, 0, 4);"), "Write a loop"},
    {"c/swap", IN_BODY("swap(out[0], out[1]);"), "third variable"},
    {"c/global-variable", AT_TOP("int total = 0;"), "`constant`"},
    {"c/sized-at-run-time", IN_BODY("int tile[n];"), "must be a constant"},
    {"c/static-table", IN_BODY("static const int t[1] = {0};"), "Drop `static`"},
    {"c/own-min", AT_TOP("int min(int a, int b) { return a; }"), "rename yours"},
    {"c/printf", IN_BODY("printf(\"%d %d\", n);"), "a value for each"},
    {"c/half", "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" KERNEL " { half h = 1; }",
     "Use float"},
    {"c/semicolon", IN_BODY("int i = 0"), "semicolon"},
    {"c/misspelt", IN_BODY("output[0] = 1;"), "spelling"},
    {"c/float-index", IN_BODY("out[0.5f * n] = 1;"), "must be an integer"},
    {"c/float-power", IN_BODY("out[0] = 1.5f ^ 2;"), "pow and fmod"},
    {"c/writes-input", IN_BODY("in[0] = 1;"), "This is an input"},
    {"c/curly-quote", IN_BODY("out[0] = \u2018a\u2019;"), "Retype"},
    {"c/dash", IN_BODY("out[0] = n \u2013 1;"), "Retype"},
    {"calls/no-dimension", IN_BODY("int i = get_global_id();"), "get_global_id(0)"},
    {"calls/no-such-id", IN_BODY("int i = get_thread_id(0);"), "get_num_groups"},
    {"calls/no-fence", IN_BODY("barrier();"), "It needs a fence"},
    {"calls/misspelt-fence", IN_BODY("barrier(CLK_LOCAL_FENCE);"), "CLK_LOCAL_MEM_FENCE"},
    {"calls/mixed-types", IN_BODY("out[0] = min(get_global_id(0), n);"), "one type"},
    {"calls/integer-root", IN_BODY("out[0] = sqrt(n);"), "(float)x"},
    {"calls/float-abs", IN_BODY("out[0] = abs(1.5f);"), "fabs"},
    {"calls/atomic-on-a-value", IN_BODY("atomic_add(out[0], 1);"), "&out[0]"},
    {"calls/atomic-on-private", IN_BODY("atomic_inc(&n);"), "global or local"},
    {"calls/sub-groups", IN_BODY("out[0] = sub_group_reduce_add(n);"), "warp.h"},
    {"calls/group-functions", IN_BODY("out[0] = work_group_reduce_add(n);"), "OpenCL C 1.2"},
    {"kernel/returns-a-value", IN_BODY("return n;"), "returns nothing"},
    {"kernel/result-type", AT_TOP("kernel int affine(int n) { return n; }"), "returns nothing"},
    {"kernel/bare-pointer", AT_TOP("kernel void affine(int *out) {}"), "Put `global`"},
    {"spaces/lost", IN_BODY("int *p = out;"), "keeps its address space"},
    {"spaces/lost-in-call", "void f(int *p) {} " IN_BODY("f(out);"), "keeps its address space"},
    {"spaces/local-in-block", IN_BODY("if (n) { local int t[4]; }"), "top level"},
    {"spaces/local-in-helper", AT_TOP("void f(void) { local int t[4]; }"), "top level"},
    {"spaces/local-with-value", IN_BODY("local int total = 0;"), "let one work-item set it"},
    {"names/half", IN_BODY("int half = n / 2;"), "half"},
    {"names/local", IN_BODY("int local = get_local_id(0);"), "keyword"},
    {"names/kernel", IN_BODY("float kernel[3];"), "keyword"},
    {"vectors/conversion", IN_BODY("float4 f = (int4)(1);"), "convert_float4"},
    {"vectors/cast", IN_BODY("float4 f = (float4)((int4)(1));"), "convert_float4"},
    {"vectors/to-scalar", IN_BODY("out[0] = (int2)(1, 2);"), ".x"},
    {"vectors/condition", IN_BODY("if ((int2)(1, 2) > n) return;"), "any(...)"},
    {"vectors/component", IN_BODY("out[0] = ((int2)(1, 2)).z;"), "Count the components"},
    {"vectors/too-few", IN_BODY("int4 v = (int4)(1, 2, 3);"), "Count the components"},
    {"vectors/double-scalar", IN_BODY("float4 v = (float4)(1) * 0.5;"), "0.5f"},
};

static void test_mistake(gconstpointer data)
{
    const Mistake *mistake = data;
    g_autoptr(Result) result =
        judge_source(corpus_key("map/affine"), "mistake.cl", mistake->source, NULL);
    g_autofree char *text = findings_text(result->findings);
    g_test_message("%s", text);
    g_assert_cmpstr(verdict_names[result->verdict], ==, "build-error");
    if (result->findings->len == 0)
        return;
    const Finding *first = &g_array_index(result->findings, Finding, 0);
    g_assert_cmpuint(first->line, ==, 2);
    assert_contains(first->advice, mistake->advice);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *name = g_strconcat("/advice/", mistakes[i].name, NULL);
        harness_add_data(name, &mistakes[i], test_mistake);
    }
    return corpus_run();
}
