kernel void nearest(global const int *points, global const int *centres, global int *out,
                    int n, int m)
{
    int first = get_group_id(0) * 256 + get_local_id(0);
    int point[4], best[4];
    for (int k = 0; k < 4; k++) {
        int i = first + 64 * k;
        point[k] = i < n ? points[i] : 0;
        best[k] = INT_MAX;
    }
    for (int c = 0; c < m; c++) {
        for (int k = 0; k < 4; k++)
            best[k] = min(best[k], (int)abs(point[k] - centres[c]));
    }
    for (int k = 0; k < 4; k++) {
        int i = first + 64 * k;
        if (i < n)
            out[i] = best[k];
    }
}
