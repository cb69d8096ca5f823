kernel void by_choice(global const float *in, global int *holds)
{
    float x = in[0];
    holds[0] = (1.0f > x ? 1.0f : x) == 1.0f;
}
