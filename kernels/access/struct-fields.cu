struct Particle {
    float x, y, mass, charge, speed;
};

__global__ void momentum(const float *data, float *out)
{
    const Particle *p = (const Particle *)data;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = p[i].mass * p[i].speed;
}
