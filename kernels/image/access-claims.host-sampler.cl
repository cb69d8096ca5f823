// Reads from x = -1 to x = 3, so the host's address mode shows at both ends.
kernel void read_row(read_only image2d_t picture, sampler_t sampler,
                     global int *out)
{
    int i = get_global_id(0);
    out[i] = read_imagei(picture, sampler, (int2)(i - 1, 0)).x;
}
