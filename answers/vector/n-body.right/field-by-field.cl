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
    for (int j = n - 1; j >= 0; j--) {
        float3 d = before[j].position - body.position;
        if (j != i)
            acceleration += d * before[j].mass / pow(dot(d, d) + pown(step.softening, 2), 1.5f);
    }
    after[i].velocity = body.velocity + acceleration * step.dt;
    after[i].position = body.position + after[i].velocity * step.dt;
    after[i].mass = body.mass;
    after[i].id = body.id;
}
