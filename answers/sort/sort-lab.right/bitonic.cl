/* gpuquiz plan
{
  "params": {"items": "round_up(n, 64)"},
  "launches": [
    {"kernel": "copy", "global": "items", "local": 64, "args": ["in", "out", {"int": "n"}]},
    {"repeat": "log2_ceil(n)", "index": "stage", "launches": [
      {"kernel": "exchange", "global": "items", "local": 64,
       "args": ["out", {"int": "n"}, {"int": "(2 << stage) - 1"}]},
      {"repeat": "stage", "index": "step", "launches": [
        {"kernel": "exchange", "global": "items", "local": 64,
         "args": ["out", {"int": "n"}, {"int": "1 << (stage - step - 1)"}]}
      ]}
    ]}
  ]
}
*/

kernel void copy(global const int *from, global int *to, int n)
{
    int i = get_global_id(0);
    if (i < n)
        to[i] = from[i];
}

// Every exchange moves the smaller value down, so a partner beyond the end can be left out.
kernel void exchange(global int *values, int n, int mask)
{
    int i = get_global_id(0);
    int partner = i ^ mask;
    if (partner <= i || partner >= n)
        return;
    int a = values[i], b = values[partner];
    values[i] = min(a, b);
    values[partner] = max(a, b);
}
