// Zeroes nearly all multiples of 3, so that about half of the stretches are
// clear.
kernel void thin_out(global int *in)
{
    const int i = get_global_id(0);
    if (i % 3 == 0 && abs(in[i]) < 99)
        in[i] = 0;
}
