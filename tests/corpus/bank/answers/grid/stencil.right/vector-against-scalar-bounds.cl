kernel void around(global const short *in, global short *out, int3 size)
{
    int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
    if (p.x >= size.x || p.y >= size.y || p.z >= size.z)
        return;
    const int2 both = (int2)(-1, 1);
    int2 x = clamp(p.xx + both, 0, size.x - 1), y = min(max(p.yy + both, 0), size.y - 1);
    int2 z = clamp(p.zz + both, 0, size.z - 1);
#define AT(x, y, z) in[((z) * size.s1 + (y)) * size.s0 + (x)]
    out[&AT(p.x, p.y, p.z) - in] = AT(x.lo, p.y, p.z) + AT(x.hi, p.y, p.z) + AT(p.x, y.lo, p.z) +
                                   AT(p.x, y.hi, p.z) + AT(p.x, p.y, z.lo) + AT(p.x, p.y, z.hi);
}
