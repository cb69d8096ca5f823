__global__ void nearest(const int *points, const int *centres, int *out, int n, int m)
{
    int first = blockIdx.x * 256 + threadIdx.x;
    int point[4], best[4];
    for (int k = 0; k < 4; k++) {
        int i = first + 64 * k;
        point[k] = first < n ? points[i] : 0;
        best[k] = INT_MAX;
    }
    for (int c = 0; c < m; c++) {
        int centre = centres[c];
        for (int k = 0; k < 4; k++)
            best[k] = min(best[k], (int)abs(point[k] - centre));
    }
    for (int k = 0; k < 4; k++) {
        int i = first + 64 * k;
        if (i < n)
            out[i] = best[k];
    }
}
