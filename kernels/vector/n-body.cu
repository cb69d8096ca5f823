typedef struct {
    float3 position;
    float mass;
    float3 velocity;
    int id;
} Body;

typedef struct {
    float dt, softening;
} Step;

__global__ void advance(const Body *before, Body *after, int n, Step step)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Body body = before[i];
    // TODO: change its velocity and its position.
    after[i] = body;
}
