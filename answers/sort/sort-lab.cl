/* gpuquiz plan
{
  "params": {"items": "round_up(n, 64)"},
  "buffers": {"spare": {"type": "int", "count": "n"}},
  "launches": [
    {"kernel": "copy", "global": "items", "local": 64, "args": ["in", "out", {"int": "n"}]},
    {
      "repeat": "log2_ceil(n)", "index": "round", "let": {"run": "1 << round"},
      "launches": [{
        "kernel": "merge", "global": "items", "local": 64,
        "args": ["out", "spare", {"int": "n"}, {"int": "run"}]
      }],
      "swap": [["out", "spare"]]
    }
  ]
}
*/

kernel void copy(global const int *from, global int *to, int n)
{
    int i = get_global_id(0);
    if (i < n)
        to[i] = from[i];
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
