// Builds the addition from compare-and-swap.
void add_to(volatile global int *cell, int change)
{
    int seen = *cell, guess;
    do {
        guess = seen;
        seen = atomic_cmpxchg(cell, guess, guess + change);
    } while (seen != guess);
}

kernel void transfer(global const int *from, global const int *to,
                     global const int *amount, global int *balance, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    add_to(&balance[from[i]], -amount[i]);
    add_to(&balance[to[i]], amount[i]);
}
