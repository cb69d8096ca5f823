kernel void turn(global const int *in, global int *out, int width, int height)
{
    int i = get_global_id(0);
    // TODO: split i into a row and a column, and move one cell.
}
