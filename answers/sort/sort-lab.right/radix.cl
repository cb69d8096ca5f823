/* gpuquiz plan
{
  "params": {"chunks": "ceil_div(n, 64)"},
  "buffers": {
    "spare": {"type": "int", "count": "n"},
    "places": {"type": "int", "count": "16 * chunks"}
  },
  "launches": [
    {"kernel": "copy", "global": "n", "args": ["in", "out"]},
    {"repeat": 8, "index": "digit", "swap": [["out", "spare"]], "launches": [
      {"kernel": "count", "global": "chunks", "args": ["out", "places", {"int": "n"}, {"int": "4 * digit"}]},
      {"kernel": "scan", "global": 1, "args": ["places", {"int": "16 * chunks"}]},
      {"kernel": "scatter", "global": "chunks",
       "args": ["out", "spare", "places", {"int": "n"}, {"int": "4 * digit"}]}
    ]}
  ]
}
*/

// With the sign bit flipped, negative values come first.
int digit_of(int value, int shift)
{
    return ((uint)value ^ 0x80000000u) >> shift & 15;
}

kernel void copy(global const int *from, global int *to)
{
    to[get_global_id(0)] = from[get_global_id(0)];
}

kernel void count(global const int *from, global int *places, int n, int shift)
{
    int chunk = get_global_id(0), counts[16] = {0};
    for (int i = chunk * 64; i < min(chunk * 64 + 64, n); i++)
        counts[digit_of(from[i], shift)]++;
    for (int digit = 0; digit < 16; digit++)
        places[digit * get_global_size(0) + chunk] = counts[digit];
}

kernel void scan(global int *places, int length)
{
    for (int i = 0, sum = 0; i < length; i++) {
        int here = places[i];
        places[i] = sum;
        sum += here;
    }
}

kernel void scatter(global const int *from, global int *to, global int *places, int n, int shift)
{
    int chunk = get_global_id(0);
    for (int i = chunk * 64; i < min(chunk * 64 + 64, n); i++) {
        int value = from[i];
        to[places[digit_of(value, shift) * get_global_size(0) + chunk]++] = value;
    }
}
