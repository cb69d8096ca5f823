constant int days[3] = {31, 28, 31};

kernel void constant_table(global int *out, int n)
{
    out[0] = days[n];
}
