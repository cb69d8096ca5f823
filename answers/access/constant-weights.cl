constant int WEIGHTS[8] = {3, 7, 1, 9, 5, 2, 8, 4};

kernel void checksum(global const int *digits, global const int *weights, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k < 8; k++)
        sum += WEIGHTS[k] * digits[k * n + i];
    out[i] = sum % 11;
}
