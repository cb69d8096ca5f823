kernel void pick_letters(global const uchar4 *arr, global uchar8 *out)
{
    uchar8 mask = (uchar8)(2, 3, 5, 5, 7, 1, 6, 4);
    out[0] = shuffle2(arr[1], arr[0], mask);
}
