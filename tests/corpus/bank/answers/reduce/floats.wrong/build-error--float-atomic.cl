kernel void total(global const float *in, global float *out, int n)
{
    atomic_add(out, in[0]); // here
}
// says: atomic_cmpxchg
