enum Stage { LOAD, TRIPLE, BUMP = -4, DONE };
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0), x;
    enum Stage stage = LOAD;
    if (i >= n)
        goto end;
    do {
        switch (stage) {
        case LOAD: x = in[i]; stage = TRIPLE; continue;
        case TRIPLE: x *= 3; // falls through
        case BUMP: x++;
        default: stage = DONE;
        }
    } while (stage != DONE);
    out[i] = x;
end:;
}
