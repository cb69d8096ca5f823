// All 32 work-items must call this. Each gets the sum of their values.
float group_sum(float value, local float *part)
{
    int lid = get_local_id(0);
    part[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 16; step > 0; step /= 2) {
        if (lid < step)
            part[lid] = part[lid] + part[lid + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float result = part[0];
    barrier(CLK_LOCAL_MEM_FENCE); // Everyone has read the result before part is used again.
    return result;
}

kernel void layer_norm(global const float *in, global const float *gain, global const float *bias,
                       global float *out, int width)
{
    local float part[32];
    int lid = get_local_id(0);
    int start = get_group_id(0) * width;
    float sum = 0.0f;
    for (int x = lid; x < width; x += 32)
        sum += in[start + x];
    float mean = group_sum(sum, part) / width;
    float squares = 0.0f;
    for (int x = lid; x < width; x += 32) {
        float distance = in[start + x] - mean;
        squares += distance * distance;
    }
    float scale = rsqrt(group_sum(squares, part) / width + 0.00001f);
    for (int x = lid; x < width; x += 32)
        out[start + x] = (in[start + x] - mean) * scale * gain[x] + bias[x];
}
