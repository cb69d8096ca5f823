kernel void changes(global const int *video, global int *out,
                    int width, int height, int frames)
{
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x < width && y < height && z < frames) {
        int area = width * height, cell = y * width + x;
        global const int *now = video + z * area;
        out[z * area + cell] = now[cell];
        if (z != 0)
            out[z * area + cell] -= now[cell - area];
    }
}
