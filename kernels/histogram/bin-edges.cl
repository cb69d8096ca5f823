kernel void count_readings(global const int *in, global int *counts, int low)
{
    int bin = (in[get_global_id(0)] - low) / 10;
    if (bin >= 0 && bin < 4)
        atomic_inc(&counts[bin]);
}
