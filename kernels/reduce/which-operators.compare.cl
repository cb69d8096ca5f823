int op(int claim, int x, int y)
{
    switch (claim) {
    case 1: return min(x, y);
    case 2: return as_int((uint)x - (uint)y);
    case 3: return x ^ y;
    case 4: return add_sat(x, y);
    default: return x != 0 ? x : y;
    }
}

constant int samples[4] = {0, 5, INT_MAX, -INT_MAX};

// Each of 256 work-items tries one way to draw four values from the samples.
kernel void compare(global int *disagreements, int claim)
{
    int i = get_global_id(0);
    int a = samples[i & 3], b = samples[i >> 2 & 3];
    int c = samples[i >> 4 & 3], d = samples[i >> 6];
    int loop = op(claim, op(claim, op(claim, a, b), c), d);
    int tree = op(claim, op(claim, a, c), op(claim, b, d));
    if (loop != tree)
        atomic_inc(disagreements);
}
