// Subtracts sooner, but still after squaring.
kernel void variances(global const float *in, global float *out, int count, int n)
{
    int sensor = get_global_id(0);
    if (sensor >= n)
        return;
    global const float *x = in + sensor * count;
    float sum = 0.0f;
    for (int k = 0; k < count; k++)
        sum += x[k];
    float mean = sum / count;
    float squares = 0.0f;
    for (int k = 0; k < count; k++)
        squares += x[k] * x[k] - mean * mean;
    out[sensor] = squares / count;
}
