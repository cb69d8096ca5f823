kernel void scale(global const float *x, global float *y)
{
    int i = get_global_id(0);
    y[i] = 0.5f * x[i];
}

kernel void add(global float *y, global const float *bias)
{
    int i = get_global_id(0);
    y[i] += bias[i];
}

kernel void relu(global float *y)
{
    int i = get_global_id(0);
    y[i] = fmax(y[i], 0.0f);
}
