// Finding and opening the driver's devices, and OpenCL's status codes by name.
#include "worker/worker.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <string.h>

enum { MOST_DEVICES = 32 };

const char *opencl_status_name(cl_int status)
{
#define NAMED(code)                                                                                \
    case code:                                                                                     \
        return #code
    switch (status) {
        NAMED(CL_DEVICE_NOT_FOUND);
        NAMED(CL_DEVICE_NOT_AVAILABLE);
        NAMED(CL_COMPILER_NOT_AVAILABLE);
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAMED(CL_OUT_OF_RESOURCES);
        NAMED(CL_OUT_OF_HOST_MEMORY);
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED);
        NAMED(CL_BUILD_PROGRAM_FAILURE);
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAMED(CL_INVALID_VALUE);
        NAMED(CL_INVALID_COMMAND_QUEUE);
        NAMED(CL_INVALID_MEM_OBJECT);
        NAMED(CL_INVALID_IMAGE_SIZE);
        NAMED(CL_INVALID_BINARY);
        NAMED(CL_INVALID_BUILD_OPTIONS);
        NAMED(CL_INVALID_KERNEL_NAME);
        NAMED(CL_INVALID_ARG_VALUE);
        NAMED(CL_INVALID_ARG_SIZE);
        NAMED(CL_INVALID_KERNEL_ARGS);
        NAMED(CL_INVALID_WORK_GROUP_SIZE);
        NAMED(CL_INVALID_WORK_ITEM_SIZE);
        NAMED(CL_INVALID_OPERATION);
        NAMED(CL_INVALID_BUFFER_SIZE);
    default: {
        g_autofree char *name = g_strdup_printf("driver-specific status %d", status);
        return g_intern_string(name);
    }
    }
#undef NAMED
}

bool opencl_succeeded(cl_int status, const char *call, GArray *findings)
{
    if (status != CL_SUCCESS)
        findings_add(findings, VERDICT_ERROR, 0, "%s failed: %s.", call,
                     opencl_status_name(status));
    return status == CL_SUCCESS;
}

// The OpenCL loader keeps quiet about a driver that it cannot use.
static void report_no_platform(const char *library, GArray *findings)
{
    if (dlopen(library, RTLD_LAZY))
        findings_add(findings, VERDICT_ERROR, 0,
                     "The driver loaded, but found no device that it can use.");
    else
        findings_add(findings, VERDICT_ERROR, 0, "The driver did not load: %s.", dlerror());
}

static cl_uint find_devices(const Worker *worker, cl_platform_id *platform, cl_device_id *devices,
                            GArray *findings)
{
    cl_uint count = 0;
    if (clGetPlatformIDs(1, platform, &count) != CL_SUCCESS || count == 0) {
        report_no_platform(worker->library, findings);
        return 0;
    }
    const cl_int status =
        clGetDeviceIDs(*platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, devices, &count);
    if (status == CL_DEVICE_NOT_FOUND || (status == CL_SUCCESS && count == 0)) {
        report_no_platform(worker->library, findings);
        return 0;
    }
    return opencl_succeeded(status, "clGetDeviceIDs", findings) ? MIN(count, MOST_DEVICES) : 0;
}

static void device_text(cl_device_id device, cl_device_info what, char *text, size_t size)
{
    char whole[16384] = "";
    clGetDeviceInfo(device, what, sizeof whole, whole, NULL);
    g_strlcpy(text, g_strstrip(whole), size);
}

// Before compute capability 7.0, those instructions need a warp's lanes to have converged.
bool opencl_has_warps(cl_device_id device)
{
    cl_uint major = 0;
    return clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major, &major,
                           NULL) == CL_SUCCESS &&
           major >= 7;
}

void opencl_describe(void *state, GArray *infos, GArray *findings)
{
    cl_platform_id platform = NULL;
    cl_device_id devices[MOST_DEVICES];
    const cl_uint count = find_devices(state, &platform, devices, findings);
    g_array_set_size(infos, count);
    for (cl_uint i = 0; i < count; i++) {
        DeviceInfo *info = &g_array_index(infos, DeviceInfo, i);
        cl_device_type type = 0;
        cl_bool images = CL_FALSE;
        size_t group = 0;
        clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info->platform, info->platform, NULL);
        device_text(devices[i], CL_DEVICE_NAME, info->name, sizeof info->name);
        device_text(devices[i], CL_DRIVER_VERSION, info->driver_version,
                    sizeof info->driver_version);
        device_text(devices[i], CL_DEVICE_EXTENSIONS, info->extensions, sizeof info->extensions);
        clGetDeviceInfo(devices[i], CL_DEVICE_TYPE, sizeof type, &type, NULL);
        clGetDeviceInfo(devices[i], CL_DEVICE_IMAGE_SUPPORT, sizeof images, &images, NULL);
        clGetDeviceInfo(devices[i], CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group, &group, NULL);
        info->is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
        info->has_images = images;
        info->has_warps = opencl_has_warps(devices[i]);
        info->max_work_group = group;
    }
}

bool opencl_open(Worker *worker, guint32 index, GArray *findings)
{
    if (worker->queue && worker->device_index == index)
        return true;
    cl_platform_id platform = NULL;
    cl_device_id devices[MOST_DEVICES];
    const cl_uint count = find_devices(worker, &platform, devices, findings);
    if (index >= count)
        return count > 0 && opencl_succeeded(CL_DEVICE_NOT_FOUND, "Opening the device", findings);
    worker->device = devices[index];
    worker->device_index = index;
    cl_int status = CL_SUCCESS;
    worker->context = clCreateContext(NULL, 1, &worker->device, NULL, NULL, &status);
    if (!opencl_succeeded(status, "clCreateContext", findings))
        return false;
    worker->queue =
        clCreateCommandQueue(worker->context, worker->device, CL_QUEUE_PROFILING_ENABLE, &status);
    return opencl_succeeded(status, "clCreateCommandQueue", findings);
}
