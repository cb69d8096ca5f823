__global__ void pick_winner(const float *bids, const int *bidders,
                            int *winner, int per_lot, int n)
{
    int lot = blockIdx.x * blockDim.x + threadIdx.x;
    if (lot >= n)
        return;
    int start = lot * per_lot;
    int best = start;
    for (int k = start + 1; k < start + per_lot; k++)
        if (bids[k] > bids[best])
            best = k;
    winner[lot] = bidders[best];
}
