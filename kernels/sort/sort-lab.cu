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

__global__ void copy(const int *from, int *to, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        to[i] = from[i];
}

__global__ void merge(const int *from, int *to, int n, int run)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    // This leaves every value where it is.
    to[i] = from[i];
}
