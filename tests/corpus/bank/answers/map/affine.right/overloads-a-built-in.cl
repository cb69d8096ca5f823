typedef struct { int slope; } Line;
int __attribute__((overloadable)) length(Line line) { return line.slope; }
int slope_of(Line line) { return length(line); }
kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const Line line = {3};
    out[i] = slope_of(line) * in[i] + (int)length((float2)(0, 1));
}
