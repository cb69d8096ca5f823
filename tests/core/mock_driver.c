// An OpenCL driver that poses as a GPU's, and has PoCL do the work. Like AMD's, it starts a thread
// on chosen processors, and writes temporary files as late as a launch.
//
// Beyond the names of mock_behaviour.h, "capability-6.so" poses as such an NVIDIA card. In a folder
// named "real-kernels", it works for gpuquiz's probe.
#include "mock_behaviour.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static cl_icd_dispatch pocl;

static cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *needed)
{
    if (needed)
        *needed = size;
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, size);
    return CL_SUCCESS;
}

static cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void *out,
                          size_t *needed)
{
    static const char extensions[] = "cl_khr_fp64 cl_nv_device_attribute_query";
    const char *capability = named("capability-", "");
    if (what == CL_DEVICE_TYPE)
        return answer(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type), room, out,
                      needed);
    if (what == CL_DEVICE_NAME)
        return answer("Mock GPU", sizeof "Mock GPU", room, out, needed);
    if (what == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV && capability)
        return answer(&(cl_uint){(cl_uint)(*capability - '0')}, sizeof(cl_uint), room, out, needed);
    if (what == CL_DEVICE_EXTENSIONS && capability)
        return answer(extensions, sizeof extensions, room, out, needed);
    return pocl.clGetDeviceInfo(device, what, room, out, needed);
}

static void *do_nothing(void *argument)
{
    return argument;
}

static bool starts_a_thread(void)
{
    pthread_attr_t attributes;
    cpu_set_t processors;
    pthread_t thread;
    memset(&processors, 0xff, sizeof processors);
    const bool started =
        pthread_getattr_np(pthread_self(), &attributes) == 0 &&
        pthread_attr_destroy(&attributes) == 0 && pthread_attr_init(&attributes) == 0 &&
        pthread_attr_setaffinity_np(&attributes, sizeof processors, &processors) == 0 &&
        pthread_create(&thread, &attributes, do_nothing, NULL) == 0;
    return started && pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&attributes) == 0;
}

static bool writes_a_temporary_file(void)
{
    char path[] = "mock/XXXXXX";
    const int file = mkdir("mock", 0700) == 0 ? mkstemp(path) : -1;
    return file >= 0 && close(file) == 0 && unlink(path) == 0 && rmdir("mock") == 0;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *status)
{
    if (!fails_at("context") && starts_a_thread())
        return pocl.clCreateContext(properties, count, devices, notify, data, status);
    *status = CL_OUT_OF_HOST_MEMORY;
    return NULL;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    char source[256] = "";
    pocl.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL);
    is_spared = strstr(source, "void probe(") && named("", "real-kernels/");
    if (fails_at("build"))
        return CL_BUILD_PROGRAM_FAILURE;
    const cl_int status = pocl.clBuildProgram(program, count, devices, options, notify, data);
    size_t size = 0;
    if (status == CL_SUCCESS) // makes PoCL run its linker now, while it may
        pocl.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    return status;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                     const cl_event *awaited, cl_event *event)
{
    if (fails_at("launch") || !starts_a_thread() || !writes_a_temporary_file())
        return CL_OUT_OF_HOST_MEMORY;
    return pocl.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count,
                                       awaited, event);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    return fails_at("wait") ? CL_OUT_OF_RESOURCES : pocl.clWaitForEvents(count, events);
}

// Each of PoCL's objects starts with a pointer to its one table of functions.
static void replace_functions(cl_icd_dispatch *table)
{
    const size_t into_page = (size_t)table % (size_t)getpagesize();
    mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE);
    pocl = *table;
    table->clGetDeviceInfo = device_info;
    table->clCreateContext = create_context;
    table->clBuildProgram = build_program;
    table->clEnqueueNDRangeKernel = launch;
    table->clWaitForEvents = wait_for_events;
}

typedef void *LookUp(const char *name);

void *clGetExtensionFunctionAddress(const char *name)
{
    void *library = fails_at("load") ? NULL : dlopen("libpocl.so.2", RTLD_NOW);
    if (!library)
        return NULL;
    LookUp *look_up = __extension__(LookUp *) dlsym(library, "clGetExtensionFunctionAddress");
    const cl_api_clGetPlatformIDs list =
        __extension__(cl_api_clGetPlatformIDs) look_up("clIcdGetPlatformIDsKHR");
    cl_platform_id platform = NULL;
    if (!pocl.clGetDeviceInfo && list(1, &platform, NULL) == CL_SUCCESS)
        replace_functions(*(cl_icd_dispatch **)platform);
    return look_up(name);
}
