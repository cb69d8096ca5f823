// Copy detection: the comparison itself, and what `grade` and `merge` report of it.
#include "grade/copies.h"

#include "grade/course.h"
#include "grade/fingerprint.h"

#include <string.h>

#define SIGNATURE "kernel void map(global const int *in, global int *out, int n)\n"
#define STARTER SIGNATURE "{\n    int i = get_global_id(0);\n}\n"

// Each doubles its input the long way round, so that there is something to copy.
static const char original[] = "int low_half(int x) { return x & 0xffff; }\n" SIGNATURE "{\n"
                               "    int i = get_global_id(0);\n"
                               "    if (i >= n) return;\n"
                               "    const int low = low_half(in[i]);\n"
                               "    const int high = in[i] >> 16;\n"
                               "    int sum = 0, carry = 0;\n"
                               "    for (int round = 0; round < 2; round++) {\n"
                               "        sum += low;\n"
                               "        carry = carry + high * 65536;\n"
                               "    }\n"
                               "    out[i] = sum + carry;\n"
                               "}\n";

static const char *const disguises[] = {
    // Renamed, commented, reordered and laid out anew.
    "int part(int v);\n__kernel void map(global const int *a, global int *b, int size) {\n"
    "int id=get_global_id(0); /* mine; { */ if(id>=size){return;} // </pre><script>\n"
    "int t=0,c=0; const int top=a[id]>>16; const int bottom=part(a[id]);\n"
    "for(int k=0;k<2;k++){c=c+top*65536;t+=bottom;} b[id]=t+c;}\nint part(int v){return v&0xffff;}",
    // Other types and spellings, swapped operands, a `while`, and unused variables.
    "inline long f(long q) { return 65535 & q; }\n" SIGNATURE "{ size_t g = get_global_id(0);\n"
    "int unused = 7 * n + 3; if (n <= g) return; long hi = (in[g] >> 16); long lo = f(in[g]);\n"
    "long s = 0; long c = 0; float idle = 2.5f * n - 1; uint r = 0;\n"
    "while (2 > r) { s = s + lo; c += 0x10000 * hi; r += 1; } out[g] = c + s; }\n"};

static const char *const independent[] = {
    SIGNATURE "{ int i = get_global_id(0); if (i < n) { int left = in[i], total = 0;\n"
              "for (int bit = 0; left != 0; ++bit, left /= 2) total |= (left % 2) << (bit + 1);\n"
              "out[i] = total; } }",
    SIGNATURE "{ int i = get_global_id(0); if (i >= n) return;\n"
              "int2 both = (int2)(in[i], in[i]); int2 ones = (int2)(1, 1);\n"
              "int2 product = both * ones; out[i] = product.x + product.y; }",
    SIGNATURE "{ size_t at = get_group_id(0) * get_local_size(0) + get_local_id(0);\n"
              "for (; at < (size_t)n; at += get_global_size(0))\n"
              "out[at] = (int)((long)in[at] * 6 / 3); }",
    SIGNATURE "{ int i = get_global_id(0); if (i >= n) return; int sum = 0;\n"
              "for (int round = 0; round < 2; round++) sum += in[i];\n"
              "out[i] = clamp(sum, INT_MIN, INT_MAX); }"};

// The pairs as "0-4 1-2".
static char *pairs_among(const char *const *sources, guint count, const char *starter)
{
    g_autoptr(GArray) pairs = copies_find(sources, count, (const char *const[]){starter, NULL});
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < pairs->len; i++) {
        const CopyPair *pair = &g_array_index(pairs, CopyPair, i);
        g_string_append_printf(text, "%s%u-%u", i ? " " : "", pair->sources[0], pair->sources[1]);
    }
    return g_string_free(text, FALSE);
}

static void test_disguises(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(disguises); i++) {
        const char *const class[] = {original,       independent[0], independent[1],
                                     independent[2], independent[3], disguises[i]};
        g_autofree char *found = pairs_among(class, G_N_ELEMENTS(class), STARTER);
        g_assert_cmpstr(found, ==, "0-5");
        g_autofree char *given = pairs_among(class, G_N_ELEMENTS(class), original);
        g_assert_cmpstr(given, ==, "");
    }
}

static void test_cuda(void)
{
    static const char *const class[] = {
        "#define TILE 32\ntemplate <typename T>\n__global__ void __launch_bounds__(1024)\n"
        "flip(const T *in, T *out, int w, int h) { __shared__ T tile[TILE][TILE + 1];\n"
        "int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;\n"
        "if (x < w && y < h) tile[threadIdx.y][threadIdx.x] = in[y * w + x]; __syncthreads(); }\n"
        "int main() { std::vector<float> host(64); std::size_t bytes = host.size() * 4;\n"
        "float *d; cudaMalloc(&d, bytes); flip<<<1, dim3(8, 8)>>>(d, host.data(), 8, 8); }",
        "__global__ void flip(const float *in, float *out, int w, int h) {\n"
        "for (int at = threadIdx.x + blockDim.x * blockIdx.x; at < w * h;\n"
        "     at += gridDim.x * blockDim.x) out[at % w * h + at / w] = in[at]; }",
        "#include <vector>\n#define N \\\n 32\ntemplate <class V> __global__ void\n"
        "turn(const V *p, V *q, int a, int b) { int r = blockIdx.y * N + threadIdx.y;\n"
        "int c = blockIdx.x * N + threadIdx.x; __shared__ V s[N][N + 1];\n"
        "if (c < a && r < b) { s[threadIdx.y][threadIdx.x] = p[r * a + c]; } __syncthreads(); }\n"
        "int main() { float *g; std::vector<float> v(64); std::size_t z = v.size() * 4;\n"
        "cudaMalloc(&g, z); turn<<<1, dim3(8, 8)>>>(g, v.data(), 8, 8); }"};
    g_autoptr(GArray) pairs = copies_find(class, 3, (const char *const[]){NULL});
    g_assert_cmpuint(pairs->len, ==, 1);
    const CopyPair *pair = &g_array_index(pairs, CopyPair, 0);
    g_assert_cmpuint(pair->sources[1] - pair->sources[0], ==, 2);
    g_assert_cmpfloat(pair->score, >, 0.9);
}

// In each row, the second is the first after one kind of disguise.
static void test_outlines(void)
{
    static const struct {
        Outline finest;
        const char *sources[2];
    } rows[] = {
        {OUTLINE_NESTED,
         {"int f(int a) { return a; } int g(int b) { return f(b); }",
          "int inner(int);\nint outer(int x) { return inner(x); } int inner(int y) { return y; }"}},
        {OUTLINE_NESTED,
         {"void f(int *p, long n) { vector<int> a(p, p + n); dim3 b(n); use(a.size(), b); }",
          "void f(int *v, long size) { dim3 g(size); vector<int> w(v, v + size); use(w.size(), g); "
          "}"}},
        {OUTLINE_NESTED,
         {"T &now() { static T now; return now; } void f() { now().stop(\"done\"); }",
          "T &now() { static T once; return once; } void f() { now().stop(\"the end\"); }"}},
        {OUTLINE_NESTED,
         {"void f(int n) { if (const int i = id(); i < n) put(i); }",
          "void f(int m) { if (const int k = id(); k < m) put(k); }"}},
        {OUTLINE_EXACT,
         {"void f(int n) { if (n) put(n); }", "void f(int n) { int idle; if (n) { put(n); } }"}},
        {OUTLINE_LOOSE,
         {"void f(int i, int n) { if (i >= n || !n) return; put(i); }",
          "void f(const uint i, uint n) { if (n > i && n) put(i); }"}},
        {OUTLINES, {"void f(int n) { put(n + 1); }", "void f(int n) { put(n + 2); }"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_auto(Fingerprint) a = fingerprint_of(rows[i].sources[0]);
        g_auto(Fingerprint) b = fingerprint_of(rows[i].sources[1]);
        g_test_message("%s", rows[i].sources[1]);
        for (Outline outline = 0; outline < OUTLINES; outline++)
            g_assert_cmpint(a.outlines[outline] == b.outlines[outline], ==,
                            outline >= rows[i].finest);
    }
}

#define SHORT(name, value)                                                                         \
    SIGNATURE "{ int i = get_global_id(0); if (i < n) { const int " name                           \
              " = in[i]; out[i] = " value "; } }"

static void test_short_kernels(void)
{
    const char *const class[] = {SHORT("x", "x + x"), SHORT("x", "x * 2"), SHORT("y", "y + y"),
                                 SHORT("a", "2 * a"), SHORT("b", "b * 2"), SHORT("c", "c * 2"),
                                 SHORT("d", "d * 2"), SHORT("e", "e * 2"), SHORT("f", "f * 2"),
                                 independent[0],      independent[1],      independent[2]};
    // Six wrote `* 2`, so that is the obvious way.
    g_autoptr(GArray) pairs =
        copies_find(class, G_N_ELEMENTS(class), (const char *const[]){STARTER, NULL});
    g_assert_cmpuint(pairs->len, ==, 1);
    const CopyPair *pair = &g_array_index(pairs, CopyPair, 0);
    g_assert_cmpuint(pair->sources[0], ==, 0);
    g_assert_cmpuint(pair->sources[1], ==, 2);
    g_assert_false(pair->is_strong);
}

static void test_what_many_wrote(void)
{
    enum { SIZE = 1000 };
    g_autoptr(GPtrArray) renamed = g_ptr_array_new_with_free_func(g_free);
    const char *same[SIZE], *trivial[SIZE];
    for (guint i = 0; i < SIZE; i++) {
        GString *text = g_string_new(original);
        g_autofree char *name = g_strdup_printf("sum%u", i);
        g_string_replace(text, "sum", name, 0);
        g_ptr_array_add(renamed, g_string_free(text, FALSE));
        same[i] = original;
        trivial[i] = TWICE;
    }
    g_autofree char *usual = pairs_among((const char *const *)renamed->pdata, 20, STARTER);
    g_assert_cmpstr(usual, ==, "");
    g_autofree char *too_short = pairs_among(trivial, 3, STARTER);
    g_assert_cmpstr(too_short, ==, "");
    // The very same file is reported even so, with no more than ten pairs for each student.
    g_autoptr(GArray) six = copies_find(same, 6, (const char *const[]){STARTER, NULL});
    g_assert_cmpuint(six->len, ==, 15);
    g_autoptr(GArray) all = copies_find(same, SIZE, (const char *const[]){STARTER, NULL});
    g_assert_cmpuint(all->len, ==, 10 * SIZE - 55);
}

// Students hand in anything. Each cut of this text ends in the middle of something.
static void test_any_text(void)
{
    g_autofree char *text = g_strconcat(
        original,
        "#define\n#define F(a, \\\n b) ))]] '\\'' \"a\\\" /* */ #if /* \n */ . 1e+ <<= -> x. "
        "template < __attribute__((\xff\xc2\xa0)) if ( for (;;) a::b<c> *d = { } /* \\",
        NULL);
    for (gsize length = 0; length <= strlen(text); length++) {
        g_autofree char *cut = g_strndup(text, length);
        g_autofree char *found = pairs_among((const char *const[]){cut, "", cut}, 3, "");
        if (length >= strlen(original))
            g_assert_cmpstr(found, ==, "0-2");
        assert_lacks(found, "1");
    }
}

static void assert_one_pair(const Outcome *outcome)
{
    assert_status(outcome, 0);
    g_assert_cmpint(cJSON_GetArraySize(json_at(outcome->json, "similar")), ==, 1);
    g_assert_cmpstr(text_at(outcome->json, "similar.0.id"), ==, "arith/twice");
    g_assert_cmpstr(text_at(outcome->json, "similar.0.names.0"), ==, "ann");
    g_assert_cmpstr(text_at(outcome->json, "similar.0.names.1"), ==, "bob");
    g_assert_cmpfloat(json_at(outcome->json, "similar.0.score")->valuedouble, >, 0.9);
    g_assert_cmpstr(text_at(outcome->json, "similar.0.evidence"), ==, "strong");
    g_assert_cmpstr(text_at(submission_named(outcome, "bob"), "score"), ==, "2");
}

static void test_reports(void)
{
    put_bank();
    put_file("class/ann/twice.cl", original);
    put_file("class/bob/twice.cl", disguises[0]);
    put_file("class/cy/twice.cl", independent[1]);
    put_file("class/di/twice.cl", independent[3]);
#define CLASS "--class=class", "--exercises=arith/twice", "--seed=5", "--json"
    g_autoptr(Outcome) graded = GRADE(CLASS, "--out=whole");
    assert_one_pair(graded);
    g_assert_null(json_at(graded->json, "exercises.0.starters"));
    g_autofree char *page = get_file("whole/class.html");
    assert_contains(page, "<span>    int i = get_global_id(0);</span>");
    assert_contains(page, "<mark>        sum += low;</mark>");
    assert_lacks(page, "<script>");
    g_autofree char *feedback = get_file("whole/feedback/bob.txt");
    assert_lacks(feedback, "ann");
    assert_lacks(feedback, "alike");
    g_autoptr(Outcome) summary = GPUQUIZ("report", "whole");
    assert_contains(summary->out, "1 pair of kernels looks alike");

    g_autoptr(Outcome) first = GRADE(CLASS, "--shard=1/2", "--out=first");
    g_autoptr(Outcome) second = GRADE(CLASS, "--shard=2/2", "--out=second");
    g_assert_null(json_at(first->json, "similar"));
    shell("rm -r bank class");
    g_autoptr(Outcome) merged = GPUQUIZ("merge", "first", "second", "--json");
    assert_one_pair(merged);
}

static void test_weak_evidence(void)
{
    put_bank();
    shell(
        "for n in 2 3; do for f in bank/*/arith/twice.*; do cp -r $f ${f%twice.*}twice$n.${f##*.}; "
        "done; done");
    put_file("class/ann/twice.cl", SHORT("x", "x * 2"));
    put_file("class/bob/twice.cl", SHORT("x", "x + x"));
    put_file("class/cy/twice.cl", SHORT("y", "y + y"));
    shell("for s in bob cy; do for n in 2 3; do cp class/$s/twice.cl class/$s/twice$n.cl; done; "
          "done");
    put_file("class/di/twice.cl", SHORT("z", "z * 2"));
    g_autoptr(Outcome) graded =
        GRADE("--class=class", "--exercises=arith/twice,arith/twice2,arith/twice3", "--json",
              "--out=out");
    g_assert_cmpint(cJSON_GetArraySize(json_at(graded->json, "similar")), ==, 4);
    g_assert_cmpstr(text_at(graded->json, "similar.0.names.0"), ==, "bob");
    g_assert_cmpstr(text_at(graded->json, "similar.0.evidence"), ==, "weak");
    g_assert_cmpstr(text_at(graded->json, "similar.0.alike_in"), ==, "3");
    g_assert_cmpstr(text_at(graded->json, "similar.3.names.0"), ==, "ann");
    g_assert_cmpstr(text_at(graded->json, "similar.3.alike_in"), ==, "1");
    g_autofree char *page = get_file("out/class.html");
    assert_contains(page, "Weak evidence");
    g_autoptr(Outcome) summary = GPUQUIZ("report", "out");
    assert_contains(summary->out, "4 pairs of short kernels match, which may be chance.");
    assert_contains(summary->out, "bob and cy are alike in 3 exercises.");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/copies/disguises", test_disguises);
    harness_add("/copies/cuda", test_cuda);
    harness_add("/copies/outlines", test_outlines);
    harness_add("/copies/short-kernels", test_short_kernels);
    harness_add("/copies/what-many-wrote", test_what_many_wrote);
    harness_add("/copies/any-text", test_any_text);
    harness_add("/copies/reports", test_reports);
    harness_add("/copies/weak-evidence", test_weak_evidence);
    return harness_run();
}
