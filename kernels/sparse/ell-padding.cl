kernel void count_slots(global const int *lengths, global int *counts,
                        int slots)
{
    int length = lengths[get_global_id(0)];
    int in_table = min(length, slots);
    atomic_add(&counts[0], slots - in_table);
    atomic_add(&counts[1], length - in_table);
}
