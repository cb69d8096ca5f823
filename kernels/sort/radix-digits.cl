kernel void radix_pass(global const int *keys, global int *out, int shift)
{
    int i = get_global_id(0);
    int mine = (keys[i] >> shift) & 3;
    int rank = 0;
    for (int j = 0; j < 6; j++) {
        int other = (keys[j] >> shift) & 3;
        if (other < mine || (other == mine && j < i))
            rank++;
    }
    out[rank] = keys[i];
}
