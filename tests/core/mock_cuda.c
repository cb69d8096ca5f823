// Poses as libcuda. It cannot run PTX, so every kernel but gpuquiz's probe is taken to be
// k(int *in, int *out), which doubles one value in each thread. Beyond the names of
// mock_behaviour.h, "overruns.so" also writes one value too many, and "dies-in-real-kernels.so"
// works for the probe alone.
#include "mock_behaviour.h"
#include "worker/cuda/driver.h"

#include <sys/socket.h>

#define DECLARE(name, ...) __attribute__((visibility("default"))) CudaStatus name(__VA_ARGS__);
CUDA_CALLS(DECLARE)

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter, performance-no-int-to-ptr)

static char handle;
static bool has_launched;

static CudaStatus outcome(const char *step)
{
    return fails_at(step) ? 999 : CUDA_SUCCESS;
}

#define CALL(name, action, step, ...)                                                              \
    CudaStatus name(__VA_ARGS__)                                                                   \
    {                                                                                              \
        (void)(action);                                                                            \
        return outcome(step);                                                                      \
    }
#define NEVER "nothing"

CALL(cuGetErrorName, *name = "CUDA_ERROR_MOCK", NEVER, CudaStatus status, const char **name)
CALL(cuDriverGetVersion, *version = 12040, NEVER, int *version)
CALL(cuDeviceGetCount, *count = 1, NEVER, int *count)
CALL(cuDeviceGet, *device = ordinal, NEVER, int *device, int ordinal)
CALL(cuDeviceGetName, snprintf(name, (size_t)room, "Mock card"), NEVER, char *name, int room,
     int device)
CALL(cuDeviceGetAttribute, *value = attribute == CUDA_CAPABILITY_MAJOR ? 8 : 6, NEVER, int *value,
     int attribute, int device)
CALL(cuCtxCreate_v2, *context = (void *)&handle, "context", CudaContext **context, unsigned flags,
     int device)
CALL(cuCtxSynchronize, 0, has_launched ? "wait" : NEVER, void)
CALL(cuLinkCreate_v2, *linker = (void *)&handle, NEVER, unsigned count, int *options, void **values,
     CudaLinker **linker)
CALL(cuLinkAddData_v2, 0, "build", CudaLinker *linker, int kind, const void *data, size_t size,
     const char *name, unsigned count, int *options, void **values)
CALL(cuLinkComplete, *image = &handle, NEVER, CudaLinker *linker, void **image, size_t *size)
CALL(cuModuleLoadData, *module = (void *)&handle, NEVER, CudaModule **module, const void *image)
CALL(cuModuleUnload, 0, NEVER, CudaModule *module)
CALL(cuModuleGetFunction, *function = strstr(name, "probe") ? NULL : (void *)&handle, NEVER,
     CudaFunction **function, CudaModule *module, const char *name)
CALL(cuFuncGetAttribute, *value = 1024, NEVER, int *value, int attribute, CudaFunction *function)
CALL(cuMemAlloc_v2, *address = (CudaPointer)malloc(size), NEVER, CudaPointer *address, size_t size)
CALL(cuMemFree_v2, free((void *)address), NEVER, CudaPointer address)
CALL(cuMemcpyHtoD_v2, memcpy((void *)to, from, size), NEVER, CudaPointer to, const void *from,
     size_t size)
CALL(cuMemcpyDtoH_v2, memcpy(to, (void *)from, size), "copy", void *to, CudaPointer from,
     size_t size)
CALL(cuEventCreate, *event = (void *)&handle, NEVER, CudaEvent **event, unsigned flags)
CALL(cuEventRecord, 0, NEVER, CudaEvent *event, void *stream)
CALL(cuEventElapsedTime, *milliseconds = 0.25F, NEVER, float *milliseconds, CudaEvent *start,
     CudaEvent *end)

// Like the real one, it does not start without a socket to listen on.
CudaStatus cuInit(unsigned flags)
{
    const int listener = socket(AF_UNIX, SOCK_SEQPACKET, 0);
    return listener < 0 || listen(listener, 1) != 0 ? 304 : outcome("load");
}

CudaStatus cuLaunchKernel(CudaFunction *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z,
                          unsigned shared_bytes, void *stream, void **parameters, void **extra)
{
    const unsigned count = function ? grid_x * block_x : 0;
    for (unsigned i = 0; i < count; i++)
        (*(int **)parameters[1])[i] = 2 * (*(const int **)parameters[0])[i];
    if (count && named("overruns", ""))
        (*(int **)parameters[1])[count] = 0;
    if (count && named("dies-in-real-kernels", ""))
        abort();
    has_launched = true;
    return outcome("launch");
}
// NOLINTEND(misc-unused-parameters, readability-non-const-parameter, performance-no-int-to-ptr)
