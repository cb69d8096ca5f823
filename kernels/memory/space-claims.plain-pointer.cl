kernel void plain_pointer(global int *out, int n)
{
    int *p = out;
    *p = n;
}
