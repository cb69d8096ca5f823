kernel void changes(global const int *video, global int *out,
                    int width, int height, int frames)
{
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x >= width || y >= height || z >= frames)
        return;
    int i = (z * height + y) * width + x;
    int before = video[i - width * height];
    out[i] = z > 0 ? video[i] - before : video[i];
}
