// Places work-groups on a multiprocessor until one does not fit, and gives their warps.
kernel void place(global int *out, int size, int bytes, int registers)
{
    int each = (size + 31) / 32;
    int free_warps = 64, free_groups = 32, free_bytes = 228 * 1024, free_registers = 65536;
    int warps = 0;
    while (true) {
        free_warps -= each;
        free_groups -= 1;
        free_bytes -= bytes + 1024;
        free_registers -= each * 32 * registers;
        if (free_warps < 0 || free_groups < 0 || free_bytes < 0 || free_registers < 0)
            break;
        warps += each;
    }
    out[0] = warps;
}
