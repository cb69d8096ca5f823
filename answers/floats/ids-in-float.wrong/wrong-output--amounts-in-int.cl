// An int2 saves the id, but drops the fraction of the amount.
kernel void pick_winner(global const float *bids, global const int *bidders,
                        global int *winner, int per_lot, int n)
{
    int lot = get_global_id(0);
    if (lot >= n)
        return;
    int start = lot * per_lot;
    int2 best = (int2)((int)bids[start], bidders[start]);
    for (int k = start + 1; k < start + per_lot; k++)
        if (bids[k] > best.x)
            best = (int2)((int)bids[k], bidders[k]);
    winner[lot] = best.y;
}
