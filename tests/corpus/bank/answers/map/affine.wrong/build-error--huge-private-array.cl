kernel void affine(global const int *in, global int *out, int n)
{
    int table[100000000];
    table[get_global_id(0)] = 1;
}
// says: 'table' takes 400000000 bytes
