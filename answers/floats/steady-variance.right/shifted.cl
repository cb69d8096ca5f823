// The starter's formula, on distances from the first reading.
kernel void variances(global const float *in, global float *out, int count, int n)
{
    int sensor = get_global_id(0);
    if (sensor >= n)
        return;
    global const float *x = in + sensor * count;
    float sum = 0.0f, squares = 0.0f;
    for (int k = 0; k < count; k++) {
        float shifted = x[k] - x[0];
        sum += shifted;
        squares += shifted * shifted;
    }
    float mean = sum / count;
    out[sensor] = squares / count - mean * mean;
}
