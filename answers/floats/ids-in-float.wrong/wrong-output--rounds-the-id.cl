// Rounding on the way out cannot bring back the bits lost on the way in.
kernel void pick_winner(global const float *bids, global const int *bidders,
                        global int *winner, int per_lot, int n)
{
    int lot = get_global_id(0);
    if (lot >= n)
        return;
    int start = lot * per_lot;
    float2 best = (float2)(bids[start], bidders[start]);
    for (int k = start + 1; k < start + per_lot; k++)
        if (bids[k] > best.x)
            best = (float2)(bids[k], bidders[k]);
    winner[lot] = convert_int_rte(best.y);
}
