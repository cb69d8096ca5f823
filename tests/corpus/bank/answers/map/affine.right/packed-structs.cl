#pragma pack(push, 1)
typedef struct { char tag; int value; } Tight;
#pragma pack(pop)
typedef struct __attribute__((packed)) { char tag; int2 values; } Tighter;
kernel void affine(global const int *in, global int *out, int n)
{
    local Tighter shared[32];
    int i = get_global_id(0);
    Tight own[2];
    own[1].value = in[min(i, n - 1)];
    shared[i % 32].values = own[1].value;
    if (i < n)
        out[i] = 3 * shared[i % 32].values.y + sizeof(Tight) - 4;
}
