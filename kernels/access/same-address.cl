kernel void mix_tracks(global const int *in, global const int *weights, global int *out, int tracks)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int k = 0; k < tracks; k++)
        sum += weights[k] * in[k * 32 + i];
    out[i] = sum;
}
