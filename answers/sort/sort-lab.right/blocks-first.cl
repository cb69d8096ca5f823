/* gpuquiz plan
{
  "params": {"items": "round_up(n, 64)"},
  "defines": {"BLOCK": 64},
  "buffers": {"spare": {"type": "int", "count": "n"}},
  "launches": [
    {"kernel": "sort_blocks", "global": "items", "local": 64, "args": ["in", "out", {"int": "n"}]},
    {
      "repeat": "log2_ceil(items / 64)", "index": "round", "let": {"run": "64 << round"},
      "launches": [{
        "kernel": "merge", "global": "items", "local": 64,
        "args": ["out", "spare", {"int": "n"}, {"int": "run"}]
      }],
      "swap": [["out", "spare"]]
    }
  ]
}
*/

kernel void sort_blocks(global const int *from, global int *to, int n)
{
    local int block[BLOCK];
    int i = get_global_id(0), own = get_local_id(0), first = i - own;
    int value = i < n ? from[i] : 0;
    block[own] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    int rank = 0;
    for (int j = 0; j < min(BLOCK, n - first); j++) {
        int there = block[j];
        rank += there < value || (there == value && j < own);
    }
    if (i < n)
        to[first + rank] = value;
}

kernel void merge(global const int *from, global int *to, int n, int run)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int value = from[i];
    int pair = i / (2 * run) * (2 * run);
    bool is_left = i < pair + run;
    int other = is_left ? min(pair + run, n) : pair;
    int low = other, high = min(other + run, n);
    while (low < high) {
        int middle = (low + high) / 2;
        int there = from[middle];
        if (there < value || (there == value && !is_left))
            low = middle + 1;
        else
            high = middle;
    }
    to[pair + i % run + (low - other)] = value;
}
