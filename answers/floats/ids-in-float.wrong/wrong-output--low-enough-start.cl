// Takes it that every bid beats a large negative number.
kernel void pick_winner(global const float *bids, global const int *bidders,
                        global int *winner, int per_lot, int n)
{
    int lot = get_global_id(0);
    if (lot >= n)
        return;
    float best = -1e9f;
    int id = 0;
    for (int k = lot * per_lot; k < (lot + 1) * per_lot; k++) {
        if (bids[k] > best) {
            best = bids[k];
            id = bidders[k];
        }
    }
    winner[lot] = id;
}
