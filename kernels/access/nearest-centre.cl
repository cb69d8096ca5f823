kernel void nearest(global const int *points, global const int *centres, global int *out,
                    int n, int m)
{
    int first = get_group_id(0) * 256 + get_local_id(0);
    for (int i = first; i < min(first + 256, n); i += 64) {
        int point = points[i];
        int best = INT_MAX;
        for (int c = 0; c < m; c++)
            best = min(best, (int)abs(point - centres[c]));
        out[i] = best;
    }
}
