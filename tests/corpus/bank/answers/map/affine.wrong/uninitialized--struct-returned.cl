typedef struct { int slope, drift; } Line;
Line make(void) { Line l; l.slope = 3; return l; }
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    Line line = make();
    if (i < n)
        out[i] = line.slope * in[i] + 1 + line.drift;
}
