typedef struct { char tag; int slope; long offset; float unused[3]; } Line;
Line make(int slope, int offset) { Line l; l.slope = slope; l.offset = offset; return l; }
int apply(Line l, int x) { l.slope *= x; return l.slope + l.offset; }
kernel void affine(global const int *in, global int *out, int n)
{
    Line line = make(3, 1), copy = line;
    int i = get_global_id(0);
    if (i < n)
        out[i] = apply(copy, in[i]);
}
