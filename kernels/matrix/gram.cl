kernel void gram(global const int *a, global int *c, int rows, int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    // Sum over the rows of a. Which cells of c need computing at all?
}
