inline int triple(int x) { return 3 * x; }
static inline int next(int x) { return x + 1; }
__inline int pick(__global const int *p, size_t i) { return p[i]; }
extern inline int same(int x) { return x; }
kernel void affine(global const int *in, global int *out, int n)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = same(next(triple(pick(in, i))));
}
