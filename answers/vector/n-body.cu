typedef struct {
    float3 position;
    float mass;
    float3 velocity;
    int id;
} Body;

typedef struct {
    float dt, softening;
} Step;

// CUDA's vector types have no arithmetic of their own.
__device__ float3 add_scaled(float3 a, float3 b, float factor)
{
    return make_float3(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

__global__ void advance(const Body *before, Body *after, int n, Step step)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Body body = before[i];
    float3 acceleration = make_float3(0, 0, 0);
    for (int j = 0; j < n; j++) {
        float3 d = add_scaled(before[j].position, body.position, -1);
        float r = rsqrtf(d.x * d.x + d.y * d.y + d.z * d.z + step.softening * step.softening);
        acceleration = add_scaled(acceleration, d, before[j].mass * r * r * r);
    }
    body.velocity = add_scaled(body.velocity, acceleration, step.dt);
    body.position = add_scaled(body.position, body.velocity, step.dt);
    after[i] = body;
}
