kernel void dot_groups(global const float *a, global const float *b,
                       global float *partial, local float *part, int n)
{
    // Leave this work-group's share of the sum in partial.
}

kernel void add_partials(global const float *partial, global float *result,
                         local float *part, int groups)
{
    // Leave the sum of partial in result[0].
}
