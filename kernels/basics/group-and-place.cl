kernel void label(global int *out)
{
    int i = get_global_id(0);
    int group = get_group_id(0);
    int place = get_local_id(0);
    out[i] = 10 * group + place;
}
