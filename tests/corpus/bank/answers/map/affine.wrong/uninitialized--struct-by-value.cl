typedef struct { int slope, offset, drift; } Line;
int apply(Line l, int x) { return l.slope * x + l.offset + l.drift; } // here
kernel void affine(global const int *in, global int *out, int n)
{
    Line line;
    line.slope = 3;
    line.offset = 1;
    int i = get_global_id(0);
    if (i < n)
        out[i] = apply(line, in[i]);
}
// says: a member of line
