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
    // TODO: change its velocity and its position.
    after[i] = body;
}
