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

// All 32 work-items must call this. Each gets the largest of their values.
float group_max(float value, local float *part)
{
    int lid = get_local_id(0);
    part[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 16; step > 0; step /= 2) {
        if (lid < step)
            part[lid] = fmax(part[lid], part[lid + step]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float result = part[0];
    barrier(CLK_LOCAL_MEM_FENCE); // Everyone has read the result before part is used again.
    return result;
}

kernel void softmax(global const float *in, global float *out, int width)
{
    local float part[32];
    int lid = get_local_id(0);
    int start = get_group_id(0) * width;
    float top = -INFINITY;
    for (int x = lid; x < width; x += 32)
        top = fmax(top, in[start + x]);
    float sum = 0.0f;
    for (int x = lid; x < width; x += 32)
        sum += exp(in[start + x] - top);
    sum = group_sum(sum, part);
    for (int x = lid; x < width; x += 32)
        out[start + x] = exp(in[start + x] - top) / sum;
}
