// Welford's method: updates the mean and the squares with each reading.
kernel void variances(global const float *in, global float *out, int count, int n)
{
    int sensor = get_global_id(0);
    if (sensor >= n)
        return;
    global const float *x = in + sensor * count;
    float mean = 0.0f, squares = 0.0f;
    for (int k = 0; k < count; k++) {
        float step = x[k] - mean;
        mean += step / (k + 1);
        squares += step * (x[k] - mean);
    }
    out[sensor] = squares / count;
}
