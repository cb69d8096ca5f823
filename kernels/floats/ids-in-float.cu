__global__ void pick_winner(const float *bids, const int *bidders,
                            int *winner, int per_lot, int n)
{
    int lot = blockIdx.x * blockDim.x + threadIdx.x;
    if (lot >= n)
        return;
    int start = lot * per_lot;
    float2 best = make_float2(bids[start], bidders[start]);
    for (int k = start + 1; k < start + per_lot; k++)
        if (bids[k] > best.x)
            best = make_float2(bids[k], bidders[k]);
    winner[lot] = best.y;
}
