__global__ void two_orders(const float *small, int *out, int2 *trace,
                           float big)
{
    float first = big, last = 0.0f;
    for (int k = 0; k < 4; k++) {
        first += small[k];
        last += small[k];
        trace[k] = make_int2((int)first, (int)last);
    }
    last += big;
    out[0] = (int)(first - big);
    out[1] = (int)(last - big);
}
