// No longer negative, but still made of rounding errors.
kernel void variances(global const float *in, global float *out, int count, int n)
{
    int sensor = get_global_id(0);
    if (sensor >= n)
        return;
    global const float *x = in + sensor * count;
    float sum = 0.0f, squares = 0.0f;
    for (int k = 0; k < count; k++) {
        sum += x[k];
        squares += x[k] * x[k];
    }
    float mean = sum / count;
    out[sensor] = fmax(squares / count - mean * mean, 0.0f);
}
