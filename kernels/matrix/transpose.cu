constexpr int TILE = 16;

__global__ void transpose(const int *in, int *out, int width, int height)
{
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    int tx = 4 * threadIdx.x, ty = threadIdx.y;
    int x = left + tx, y = top + ty;
    if (x < width && y < height) {
        int4 four = *reinterpret_cast<const int4 *>(&in[y * width + x]);
        out[x * height + y] = four.x;
        out[(x + 1) * height + y] = four.y;
        out[(x + 2) * height + y] = four.z;
        out[(x + 3) * height + y] = four.w;
    }
}
