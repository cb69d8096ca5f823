// Limits and rounds while the values are floats, then casts each.
kernel void amplify(global const short2 *in, global short2 *out, float gain, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float left = rint(clamp(in[i].x * gain, -32768.0f, 32767.0f));
    float right = rint(clamp(in[i].y * gain, -32768.0f, 32767.0f));
    out[i] = (short2)((short)left, (short)right);
}
