typedef struct {
    float3 position;
    float mass;
    float3 velocity;
    int id;
} Body;

typedef struct {
    float dt, softening;
} Step;

kernel void advance(global const Body *before, global Body *after, int n, Step step)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    Body body = before[i];
    float3 acceleration = 0;
    for (int j = 0; j < n; j++) {
        float3 d = before[j].position - body.position;
        float r = rsqrt(dot(d, d) + step.softening * step.softening);
        acceleration += d * (before[j].mass * r * r * r);
    }
    body.velocity += acceleration * step.dt;
    body.position += body.velocity * step.dt;
    after[i] = body;
}
