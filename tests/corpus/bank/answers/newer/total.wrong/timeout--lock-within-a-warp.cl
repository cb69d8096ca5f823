kernel void total(global const int *in, global int *out, global int *parts, global atomic_int *flag)
{
    global atomic_flag *lock = (global atomic_flag *)flag;
    while (atomic_flag_test_and_set(lock)) // here
        ;
    out[0] += in[get_global_id(0)];
    atomic_flag_clear(lock);
}
// says: even in the same warp
