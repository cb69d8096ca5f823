kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    int x = get_global_id(0), y = get_local_id(1);
    if (x < n)
        c[y * n + x] = get_group_id(1); // here
}
// says: Work-item (0, 4) writes c[0]
// says: different work-groups
