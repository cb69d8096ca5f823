// Keeps the loop that a CPU would need.
kernel void squares(global int *out)
{
    if (get_global_id(0) == 0)
        for (int i = 0; i < get_global_size(0); i++)
            out[i] = i * i;
}
