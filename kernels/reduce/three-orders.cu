__global__ void three_orders(const float *in, float *sums)
{
    float sum = 0.0f;
    for (int i = 0; i < 8; i++)
        sum += in[i];
    sums[0] = sum;

    float pairs[4], halves[4];
    for (int i = 0; i < 4; i++) {
        pairs[i] = in[2 * i] + in[2 * i + 1];
        halves[i] = in[i] + in[i + 4];
    }
    sums[1] = (pairs[0] + pairs[1]) + (pairs[2] + pairs[3]);
    sums[2] = (halves[0] + halves[2]) + (halves[1] + halves[3]);
}
