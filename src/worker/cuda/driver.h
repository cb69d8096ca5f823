// The few calls of NVIDIA's driver API that running a plan takes. They are declared here and looked
// up at run time, so that building needs nothing of NVIDIA's.
#pragma once

#include "run/protocol.h"

typedef int CudaStatus;
enum { CUDA_SUCCESS = 0, CUDA_OUT_OF_MEMORY = 2 };

typedef guint64 CudaPointer; // an address on the card
typedef struct CudaContext CudaContext;
typedef struct CudaLinker CudaLinker;
typedef struct CudaModule CudaModule;
typedef struct CudaFunction CudaFunction;
typedef struct CudaEvent CudaEvent;

enum { CUDA_MAX_THREADS_PER_BLOCK = 1, CUDA_CAPABILITY_MAJOR = 75, CUDA_CAPABILITY_MINOR = 76 };
enum { CUDA_FUNCTION_MAX_THREADS = 0 };
enum { CUDA_BLOCKING_SYNC = 4 }; // a context that sleeps while it waits
enum { CUDA_INPUT_PTX = 1 };
enum { CUDA_ERROR_LOG = 5, CUDA_ERROR_LOG_SIZE = 6 };

// Each member has the name of the driver's symbol.
#define CUDA_CALLS(X)                                                                              \
    X(cuInit, unsigned flags)                                                                      \
    X(cuGetErrorName, CudaStatus status, const char **name)                                        \
    X(cuDriverGetVersion, int *version)                                                            \
    X(cuDeviceGetCount, int *count)                                                                \
    X(cuDeviceGet, int *device, int ordinal)                                                       \
    X(cuDeviceGetName, char *name, int room, int device)                                           \
    X(cuDeviceGetAttribute, int *value, int attribute, int device)                                 \
    X(cuCtxCreate_v2, CudaContext **context, unsigned flags, int device)                           \
    X(cuCtxSynchronize, void)                                                                      \
    X(cuLinkCreate_v2, unsigned count, int *options, void **values, CudaLinker **linker)           \
    X(cuLinkAddData_v2, CudaLinker *linker, int kind, const void *data, size_t size,               \
      const char *name, unsigned count, int *options, void **values)                               \
    X(cuLinkComplete, CudaLinker *linker, void **image, size_t *size)                              \
    X(cuModuleLoadData, CudaModule **module, const void *image)                                    \
    X(cuModuleUnload, CudaModule *module)                                                          \
    X(cuModuleGetFunction, CudaFunction **function, CudaModule *module, const char *name)          \
    X(cuFuncGetAttribute, int *value, int attribute, CudaFunction *function)                       \
    X(cuMemAlloc_v2, CudaPointer *address, size_t size)                                            \
    X(cuMemFree_v2, CudaPointer address)                                                           \
    X(cuMemcpyHtoD_v2, CudaPointer to, const void *from, size_t size)                              \
    X(cuMemcpyDtoH_v2, void *to, CudaPointer from, size_t size)                                    \
    X(cuEventCreate, CudaEvent **event, unsigned flags)                                            \
    X(cuEventRecord, CudaEvent *event, void *stream)                                               \
    X(cuEventElapsedTime, float *milliseconds, CudaEvent *start, CudaEvent *end)                   \
    X(cuLaunchKernel, CudaFunction *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,   \
      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream,   \
      void **parameters, void **extra)

typedef struct {
#define MEMBER(name, ...) CudaStatus (*(name))(__VA_ARGS__);
    CUDA_CALLS(MEMBER)
#undef MEMBER
} CudaDriver;

// Loads the library and starts it. False with a finding.
bool cuda_driver_open(CudaDriver *driver, const char *library, GArray *findings);
const char *cuda_status_name(const CudaDriver *driver, CudaStatus status);
// Adds an `error` finding unless `status` is success.
bool cuda_succeeded(const CudaDriver *driver, CudaStatus status, const char *call,
                    GArray *findings);
