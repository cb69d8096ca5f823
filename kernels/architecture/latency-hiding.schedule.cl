// Simulates the scheduler, and gives the percentage of busy cycles in the last round.
kernel void schedule(global int *out, int warps, int instructions, int wait)
{
    int ready[32] = {0};
    int cycle = 0, round_start = 0;
    for (int round = 0; round < 3; round++) {
        round_start = cycle;
        for (int w = 0; w < warps; w++) {
            cycle = max(cycle, ready[w]) + instructions;
            ready[w] = cycle + wait;
        }
    }
    out[0] = 100 * warps * instructions / (cycle - round_start);
}
