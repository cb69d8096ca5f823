kernel void initialiser(global int *out, int n)
{
    local int total = 0;
    out[0] = total + n;
}
