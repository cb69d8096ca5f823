// Keeps the pair in a struct, where each part has its own type.
typedef struct {
    float amount;
    int id;
} Bid;

kernel void pick_winner(global const float *bids, global const int *bidders,
                        global int *winner, int per_lot, int n)
{
    int lot = get_global_id(0);
    if (lot >= n)
        return;
    int start = lot * per_lot;
    Bid best = {bids[start], bidders[start]};
    for (int k = start + 1; k < start + per_lot; k++)
        if (bids[k] > best.amount)
            best = (Bid){bids[k], bidders[k]};
    winner[lot] = best.id;
}
