kernel void count_turns(global const int *pitches, global int *turns)
{
    int pitch = pitches[get_global_id(0)];
    int readers[32] = {0};
    int most = 0;
    for (int y = 0; y < 32; y++) {
        int bank = y * pitch % 32;
        readers[bank]++;
        most = max(most, readers[bank]);
    }
    turns[get_global_id(0)] = most;
}
