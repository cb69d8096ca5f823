// The first half swap with the second, so nothing is shared.
kernel void reverse_pieces(global int *data, local int *tile, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    int size = min((int)get_local_size(0), n - (i - lid));
    if (lid >= size / 2)
        return;
    int other = i - lid + size - 1 - lid;
    int mine = data[i];
    data[i] = data[other];
    data[other] = mine;
}
