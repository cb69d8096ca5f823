#include "host_sort.h"

static int param(const Keys *keys, const char *name)
{
    const gint64 *value = g_hash_table_lookup(keys->test->params, name);
    return (int)*value;
}

typedef struct {
    double key; // holds every int, uint and float exactly
    int source;
} Entry;

static int compare_entries(const void *a, const void *b)
{
    const Entry *first = a, *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

// Writes the indices from `start` to `end` - 1 to the same cells of `order`, sorted by key.
static void sort_range(const Keys *keys, int start, int end, int *order)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (int i = start; i < end; i++) {
        const Entry entry = {
            value_to_double(cell_get(keys->type, keys->data, (size_t)i), keys->type), i};
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_entries);
    for (int i = start; i < end; i++)
        order[i] = g_array_index(entries, Entry, i - start).source;
}

void host_copy_tail(const Keys *keys, int *sources)
{
    for (int i = param(keys, "start"); i < param(keys, "end"); i++)
        sources[i] = i;
}

void host_block_sort(const Keys *keys, int *sources)
{
    const int tile = param(keys, "tile");
    for (int base = 0; base < keys->count; base += tile)
        sort_range(keys, base, MIN(base + tile, keys->count), sources);
}

void host_merge_sort(const Keys *keys, int *sources)
{
    sort_range(keys, 0, keys->count, sources);
}

static void merge_half(const Keys *keys, int *sources, bool left)
{
    const int run = param(keys, "run");
    for (int base = 0; base + run < keys->count; base += 2 * run) {
        const int end = MIN(base + 2 * run, keys->count);
        sort_range(keys, base, end, sources);
        for (int i = base; i < end; i++)
            if ((sources[i] < base + run) != left)
                sources[i] = NO_SOURCE;
    }
}

void host_merge_lower(const Keys *keys, int *sources)
{
    merge_half(keys, sources, true);
}

void host_merge_higher(const Keys *keys, int *sources)
{
    merge_half(keys, sources, false);
}

// In the merged order, a new piece begins wherever a piece of L does, but for the first.
void host_partitions(const Keys *keys, GArray *starts, GArray *sizes)
{
    const int run = param(keys, "run"), piece = param(keys, "piece");
    g_autofree int *order = g_new0(int, keys->count);
    for (int base = 0; base + run < keys->count; base += 2 * run) {
        const int end = MIN(base + 2 * run, keys->count);
        sort_range(keys, base, end, order);
        int start[2] = {0}, size[2] = {0};
        for (int i = base; i < end; i++) {
            size[order[i] >= base + run]++;
            if (i + 1 < end && (order[i + 1] >= base + run || size[0] < piece))
                continue;
            g_array_append_vals(starts, start, 2);
            g_array_append_vals(sizes, size, 2);
            for (int side = 0; side < 2; side++) {
                start[side] += size[side];
                size[side] = 0;
            }
        }
    }
}
