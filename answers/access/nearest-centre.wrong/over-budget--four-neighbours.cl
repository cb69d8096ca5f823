kernel void nearest(global const int *points, global const int *centres, global int *out,
                    int n, int m)
{
    int first = get_group_id(0) * 256 + 4 * get_local_id(0);
    int point[4], best[4];
    for (int k = 0; k < 4; k++) {
        int i = first + k;
        point[k] = i < n ? points[i] : 0;
        best[k] = INT_MAX;
    }
    for (int c = 0; c < m; c++) {
        int centre = centres[c];
        for (int k = 0; k < 4; k++)
            best[k] = min(best[k], (int)abs(point[k] - centre));
    }
    for (int k = 0; k < 4; k++) {
        int i = first + k;
        if (i < n)
            out[i] = best[k];
    }
}
