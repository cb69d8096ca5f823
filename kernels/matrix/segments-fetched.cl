kernel void count_segments(global const int *across, global const int *left,
                           global int *fetched)
{
    int shape = get_global_id(0);
    int count = 0, previous = -1;
    for (int id = 0; id < 32; id++) {
        int x = left[shape] + id % across[shape], y = id / across[shape];
        int segment = (y * 64 + x) / 32;
        count += segment != previous;
        previous = segment;
    }
    fetched[shape] = count;
}
