__attribute__((always_inline)) int add(int a, int b) { return a + b; }
__kernel __attribute__((reqd_work_group_size(32, 1, 1), vec_type_hint(int)))
void affine(__global const int *restrict in, __global int *__restrict__ out, const unsigned n)
{
    int sum __attribute__((aligned(16))) = 1;
    if (get_global_id(0) >= n)
        return;
#pragma unroll 3
    for (int k = 0; k < 3; k++)
        sum = add(sum, in[get_global_id(0)]);
    _Pragma("unroll") for (bool once = true; once; once = false) out[get_global_id(0)] = sum;
}
