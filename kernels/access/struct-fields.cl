typedef struct {
    float x, y, mass, charge, speed;
} Particle;

kernel void momentum(global const float *data, global float *out)
{
    global const Particle *p = (global const Particle *)data;
    int i = get_global_id(0);
    out[i] = p[i].mass * p[i].speed;
}
