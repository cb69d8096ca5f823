__global__ void nearest(const int *points, const int *centres, int *out, int n, int m)
{
    int first = blockIdx.x * 256 + threadIdx.x;
    for (int i = first; i < min(first + 256, n); i += 64) {
        int point = points[i];
        int best = INT_MAX;
        for (int c = 0; c < m; c++)
            best = min(best, (int)abs(point - centres[c]));
        out[i] = best;
    }
}
