// A later bid of the same amount wins.
kernel void pick_winner(global const float *bids, global const int *bidders,
                        global int *winner, int per_lot, int n)
{
    int lot = get_global_id(0);
    if (lot >= n)
        return;
    int start = lot * per_lot;
    int best = start;
    for (int k = start + 1; k < start + per_lot; k++)
        if (bids[k] >= bids[best])
            best = k;
    winner[lot] = bidders[best];
}
