#include "worker/cuda/driver.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

static bool find_calls(CudaDriver *driver, void *library)
{
    static const struct {
        const char *name;
        size_t offset;
    } calls[] = {
#define ROW(name, ...) {#name, offsetof(CudaDriver, name)},
        CUDA_CALLS(ROW)
#undef ROW
    };
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        void *call = dlsym(library, calls[i].name);
        if (!call)
            return false;
        memcpy((char *)driver + calls[i].offset, (const void *)&call, sizeof call);
    }
    return true;
}

bool cuda_driver_open(CudaDriver *driver, const char *library, GArray *findings)
{
    void *loaded = dlopen(library, RTLD_LAZY);
    if (loaded && find_calls(driver, loaded))
        return cuda_succeeded(driver, driver->cuInit(0), "cuInit", findings);
    findings_add(findings, VERDICT_ERROR, 0, "The driver did not load: %s.", dlerror());
    return false;
}

const char *cuda_status_name(const CudaDriver *driver, CudaStatus status)
{
    const char *name = NULL;
    return driver->cuGetErrorName(status, &name) == CUDA_SUCCESS ? name : "an unknown status";
}

bool cuda_succeeded(const CudaDriver *driver, CudaStatus status, const char *call, GArray *findings)
{
    if (status != CUDA_SUCCESS)
        findings_add(findings, VERDICT_ERROR, 0, "%s failed: %s.", call,
                     cuda_status_name(driver, status));
    return status == CUDA_SUCCESS;
}
