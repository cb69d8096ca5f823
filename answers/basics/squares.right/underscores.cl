__kernel void squares(__global int *out)
{
    const size_t id = get_global_id(0);
    out[id] = (int)(id * id);
}
