// The second launch has spare work-items too.
kernel void first_step(global const int *price, global const int *sold,
                       global const int *rival, global int *takings,
                       global int *lead, int n)
{
    int i = get_global_id(0);
    if (i < n)
        takings[i] = price[i] * sold[i];
}

kernel void second_step(global const int *rival, global const int *takings,
                        global int *lead, int n)
{
    int i = get_global_id(0);
    lead[i] = takings[i] - takings[rival[i]];
}
