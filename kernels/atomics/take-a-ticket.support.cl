// Pieces that lie inside the used cells and do not overlap must fill them exactly.
kernel void check_pieces(global const int *length, global const int *start,
                         global const int *used, global int *wrong, int n)
{
    int i = get_global_id(0);
    long from = start[i], to = from + length[i];
    bool bad = length[i] > 0 ? from < 0 || to > used[0] : from != -1;
    for (int k = 0; k < i && length[i] > 0; k++)
        bad |= length[k] > 0 && from < (long)start[k] + length[k] && start[k] < to;
    if (bad)
        atomic_inc(wrong);
}
