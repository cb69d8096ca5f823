kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    local float tile[TILE][TILE + 1];
    if (get_local_id(0) == 0)
        *(local float4 *)&tile[get_local_id(1)][0] = 0; // here
}
