kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    global atomic_int *sum = (global atomic_int *)out;
    int seen = atomic_load(sum);
    while (!atomic_compare_exchange_weak(sum, &seen, seen + in[get_global_linear_id()]))
        ;
}
