kernel void solve(global const int *in, global int *out, int n)
{
    // Your code goes here.
}
