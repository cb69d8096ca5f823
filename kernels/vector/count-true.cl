kernel void count_above(global int *out, int limit)
{
    int4 v = (int4)(6, 2, 8, 4);
    int4 above = v > limit;
    out[0] = above.x + above.y + above.z + above.w;
    out[1] = (v.x > limit) + (v.y > limit) + (v.z > limit) + (v.w > limit);
}
