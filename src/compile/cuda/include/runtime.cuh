// The runtime's interface, for host code. That is parsed and never run, so the calls do nothing, and
// the rarer ones take any arguments.
#pragma once

// clang-format off
typedef enum cudaError {
    cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation, cudaErrorInitializationError,
    cudaErrorCudartUnloading, cudaErrorInvalidConfiguration, cudaErrorInvalidPitchValue,
    cudaErrorInvalidSymbol, cudaErrorInvalidDevicePointer, cudaErrorInvalidMemcpyDirection,
    cudaErrorInsufficientDriver, cudaErrorInvalidDeviceFunction, cudaErrorNoDevice,
    cudaErrorInvalidDevice, cudaErrorNoKernelImageForDevice, cudaErrorInvalidResourceHandle,
    cudaErrorNotReady, cudaErrorIllegalAddress, cudaErrorLaunchOutOfResources, cudaErrorLaunchTimeout,
    cudaErrorPeerAccessAlreadyEnabled, cudaErrorAssert, cudaErrorMisalignedAddress,
    cudaErrorLaunchFailure, cudaErrorNotSupported, cudaErrorUnknown
} cudaError_t;
enum cudaMemcpyKind {
    cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};
enum cudaDeviceAttr {
    cudaDevAttrMaxThreadsPerBlock, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY,
    cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
    cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrMaxSharedMemoryPerBlockOptin,
    cudaDevAttrMaxSharedMemoryPerMultiprocessor, cudaDevAttrTotalConstantMemory, cudaDevAttrWarpSize,
    cudaDevAttrMaxRegistersPerBlock, cudaDevAttrMaxRegistersPerMultiprocessor, cudaDevAttrClockRate,
    cudaDevAttrMultiProcessorCount, cudaDevAttrMemoryClockRate, cudaDevAttrGlobalMemoryBusWidth,
    cudaDevAttrL2CacheSize, cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrComputeMode,
    cudaDevAttrMaxBlocksPerMultiprocessor, cudaDevAttrComputeCapabilityMajor,
    cudaDevAttrComputeCapabilityMinor, cudaDevAttrManagedMemory, cudaDevAttrConcurrentManagedAccess,
    cudaDevAttrCooperativeLaunch, cudaDevAttrConcurrentKernels, cudaDevAttrIntegrated,
    cudaDevAttrGpuOverlap, cudaDevAttrAsyncEngineCount, cudaDevAttrUnifiedAddressing
};
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize, cudaFuncAttributePreferredSharedMemoryCarveout };
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual };
enum cudaSharedMemConfig { cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte };
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
enum cudaMemoryAdvise { cudaMemAdviseSetReadMostly, cudaMemAdviseSetPreferredLocation, cudaMemAdviseSetAccessedBy };
enum cudaMemLocationType { cudaMemLocationTypeDevice, cudaMemLocationTypeHost };
enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed };
enum {
    cudaHostAllocDefault, cudaHostAllocPortable, cudaHostAllocMapped, cudaHostAllocWriteCombined,
    cudaHostRegisterDefault, cudaHostRegisterPortable, cudaHostRegisterMapped, cudaStreamDefault,
    cudaStreamNonBlocking, cudaEventDefault, cudaEventBlockingSync, cudaEventDisableTiming,
    cudaMemAttachGlobal, cudaMemAttachHost, cudaMemAttachSingle, cudaCpuDeviceId, cudaDeviceMapHost,
    cudaDeviceScheduleAuto, cudaDeviceScheduleSpin, cudaDeviceScheduleYield,
    cudaDeviceScheduleBlockingSync, cudaDeviceBlockingSync, cudaSharedmemCarveoutMaxShared,
    cudaSharedmemCarveoutMaxL1
};

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef void (*cudaHostFn_t)(void *);
extern const cudaStream_t cudaStreamLegacy, cudaStreamPerThread;

struct cudaDeviceProp {
    char name[256];
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin,
        sharedMemPerMultiprocessor, reservedSharedMemPerBlock, memPitch, textureAlignment;
    int major, minor, warpSize, multiProcessorCount, maxThreadsPerBlock, maxThreadsDim[3],
        maxGridSize[3], maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, regsPerBlock,
        regsPerMultiprocessor, clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, computeMode,
        deviceOverlap, asyncEngineCount, concurrentKernels, kernelExecTimeoutEnabled, integrated,
        canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess,
        pageableMemoryAccess, cooperativeLaunch, streamPrioritiesSupported, ECCEnabled, tccDriver,
        isMultiGpuBoard, pciBusID, pciDeviceID, pciDomainID;
};
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};
struct cudaPointerAttributes { cudaMemoryType type; int device; void *devicePointer, *hostPointer; };
struct cudaMemLocation { cudaMemLocationType type; int id; };
struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void *ptr; size_t pitch, xsize, ysize; };
struct cudaMemcpy3DParms { cudaPos srcPos, dstPos; cudaPitchedPtr srcPtr, dstPtr; cudaExtent extent; cudaMemcpyKind kind; };
cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth);
cudaPos make_cudaPos(size_t x, size_t y, size_t z);
cudaPitchedPtr make_cudaPitchedPtr(void *memory, size_t pitch, size_t width, size_t height);

// Clang turns <<<...>>> into a call of one of these.
extern "C" cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t = 0);

cudaError_t cudaMalloc(void **memory, size_t size);
template <class T> cudaError_t cudaMalloc(T **memory, size_t size);
cudaError_t cudaFree(void *memory), cudaMemset(void *memory, int byte, size_t size),
    cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind),
    cudaDeviceSynchronize(), cudaThreadSynchronize(), cudaDeviceReset(), cudaThreadExit(),
    cudaGetLastError(), cudaPeekAtLastError(), cudaProfilerStart(), cudaProfilerStop();
const char *cudaGetErrorString(cudaError_t error), *cudaGetErrorName(cudaError_t error);

namespace __gq
{
template <class Result> struct HostCall {
    template <class... Arguments> Result operator()(const Arguments &...) const { return {}; }
};
} // namespace __gq
extern const __gq::HostCall<cudaError_t> cudaMallocHost, cudaMallocManaged, cudaMallocPitch,
    cudaMalloc3D, cudaMallocAsync, cudaHostAlloc, cudaHostRegister, cudaHostUnregister,
    cudaHostGetDevicePointer, cudaFreeHost, cudaFreeAsync, cudaMemcpyAsync, cudaMemcpy2D,
    cudaMemcpy2DAsync, cudaMemcpy3D, cudaMemcpyPeer, cudaMemcpyPeerAsync, cudaMemcpyToSymbol,
    cudaMemcpyToSymbolAsync, cudaMemcpyFromSymbol, cudaMemcpyFromSymbolAsync, cudaGetSymbolAddress,
    cudaGetSymbolSize, cudaMemsetAsync, cudaMemset2D, cudaMemset3D, cudaMemGetInfo,
    cudaMemPrefetchAsync, cudaMemAdvise, cudaPointerGetAttributes, cudaGetDevice, cudaSetDevice,
    cudaGetDeviceCount, cudaGetDeviceProperties, cudaChooseDevice, cudaSetDeviceFlags,
    cudaDeviceGetAttribute, cudaDeviceGetLimit, cudaDeviceSetLimit, cudaDeviceSetCacheConfig,
    cudaDeviceGetCacheConfig, cudaDeviceSetSharedMemConfig, cudaDeviceGetSharedMemConfig,
    cudaDeviceCanAccessPeer, cudaDeviceEnablePeerAccess, cudaDeviceDisablePeerAccess,
    cudaDeviceGetStreamPriorityRange, cudaDriverGetVersion, cudaRuntimeGetVersion, cudaEventCreate,
    cudaEventCreateWithFlags, cudaEventRecord, cudaEventQuery, cudaEventSynchronize,
    cudaEventElapsedTime, cudaEventDestroy, cudaStreamCreate, cudaStreamCreateWithFlags,
    cudaStreamCreateWithPriority, cudaStreamQuery, cudaStreamSynchronize, cudaStreamWaitEvent,
    cudaStreamAddCallback, cudaStreamAttachMemAsync, cudaStreamDestroy, cudaStreamBeginCapture,
    cudaStreamEndCapture, cudaGraphCreate, cudaGraphInstantiate, cudaGraphLaunch, cudaGraphDestroy,
    cudaGraphExecDestroy, cudaGraphGetNodes, cudaLaunchHostFunc,
    cudaLaunchKernel, cudaLaunchCooperativeKernel, cudaFuncSetAttribute,
    cudaFuncGetAttributes, cudaFuncSetCacheConfig, cudaFuncSetSharedMemConfig,
    cudaOccupancyMaxPotentialBlockSize, cudaOccupancyMaxActiveBlocksPerMultiprocessor;
// clang-format on
