kernel void search(global const int *run, global int *counts, int key)
{
    const int ties_pass = get_global_id(0);
    int low = 0, high = 10;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (ties_pass ? run[middle] <= key : run[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    counts[ties_pass] = low;
}
