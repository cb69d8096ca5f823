float power(int k)
{
    return ldexp(1.0f, k);
}

kernel void running_sum(global const int *in, global float *out)
{
    int top = in[0];
    float sum = 0.0f;
    for (int k = 0; k < 4; k++) {
        int next = max(top, in[k]);
        sum = sum * power(top - next) + power(in[k] - next);
        top = next;
        out[k] = sum;
    }
}
