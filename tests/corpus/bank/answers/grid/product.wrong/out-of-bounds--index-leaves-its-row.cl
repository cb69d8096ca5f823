kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    local float left[TILE][TILE];
    if (get_local_id(1) == 0)
        left[0][get_local_id(0) + 1] = 0; // here
}
// says: index 4
// says: left
