kernel void affine(global const int *in, global int *out, int n)
{
    local int tile[20000];
    tile[get_local_id(0)] = 1;
}
// says: local memory
