#include "worker/device_buffer.h"

#include "worker/guard.h"

static cl_image_format image_format(const PlanBuffer *buffer)
{
    static const cl_channel_type plain[][3] = {
        [NUMBER_SIGNED] = {CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32},
        [NUMBER_UNSIGNED] = {CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32},
        [NUMBER_FLOAT] = {0, CL_HALF_FLOAT, CL_FLOAT}};
    static const cl_channel_type normalized[][3] = {
        [NUMBER_SIGNED] = {CL_SNORM_INT8, CL_SNORM_INT16},
        [NUMBER_UNSIGNED] = {CL_UNORM_INT8, CL_UNORM_INT16}};
    const Type type = buffer->type;
    return (cl_image_format){type.lanes == 4 ? CL_RGBA : CL_R,
                             (buffer->normalized ? normalized : plain)[type.kind][type.bytes / 2]};
}

static cl_mem create_image(const Worker *worker, const PlanBuffer *buffer, void *data,
                           cl_int *status)
{
    const cl_image_format format = image_format(buffer);
    const cl_image_desc shape = {.image_type = buffer->image[2]   ? CL_MEM_OBJECT_IMAGE3D
                                               : buffer->image[1] ? CL_MEM_OBJECT_IMAGE2D
                                                                  : CL_MEM_OBJECT_IMAGE1D,
                                 .image_width = buffer->image[0],
                                 .image_height = buffer->image[1],
                                 .image_depth = buffer->image[2]};
    return clCreateImage(worker->context, CL_MEM_COPY_HOST_PTR, &format, &shape, data, status);
}

static cl_int create_guarded(const Worker *worker, const void *data, size_t size,
                             DeviceBuffer *created)
{
    guint8 guard[GUARD_SIZE];
    guard_fill(guard);
    cl_int status = CL_SUCCESS;
    created->guarded = clCreateBuffer(worker->context, CL_MEM_READ_WRITE,
                                      GUARD_SIZE + size + GUARD_SIZE, NULL, &status);
    const struct {
        size_t offset, size;
        const void *data;
    } parts[] = {
        {0, GUARD_SIZE, guard}, {GUARD_SIZE, size, data}, {GUARD_SIZE + size, GUARD_SIZE, guard}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && status == CL_SUCCESS; i++)
        status = clEnqueueWriteBuffer(worker->queue, created->guarded, CL_TRUE, parts[i].offset,
                                      parts[i].size, parts[i].data, 0, NULL, NULL);
    if (status == CL_SUCCESS)
        created->memory =
            clCreateSubBuffer(created->guarded, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                              &(cl_buffer_region){GUARD_SIZE, size}, &status);
    return status;
}

bool device_buffer_create(const Worker *worker, const PlanBuffer *buffer, GBytes *start,
                          bool guarded, DeviceBuffer *created, GArray *findings)
{
    gsize size = 0;
    void *data = (void *)g_bytes_get_data(start, &size);
    cl_int status = CL_SUCCESS;
    if (buffer->image[0])
        created->memory = create_image(worker, buffer, data, &status);
    else if (guarded)
        status = create_guarded(worker, data, size, created);
    else
        created->memory =
            clCreateBuffer(worker->context, CL_MEM_COPY_HOST_PTR, size, data, &status);
    if (status == CL_SUCCESS || status == CL_OUT_OF_HOST_MEMORY)
        return opencl_succeeded(status, "Creating a buffer", findings);
    findings_add(findings, VERDICT_UNSUPPORTED, 0, "This device cannot hold `%s` (%s).",
                 buffer->name, opencl_status_name(status));
    return false;
}

static void check_guard(const Worker *worker, const PlanBuffer *buffer, cl_mem guarded,
                        size_t offset, GArray *findings)
{
    guint8 guard[GUARD_SIZE];
    const cl_int status = clEnqueueReadBuffer(worker->queue, guarded, CL_TRUE, offset, sizeof guard,
                                              guard, 0, NULL, NULL);
    if (opencl_succeeded(status, "Reading a guard zone", findings))
        guard_check(guard, offset, buffer, findings);
}

GBytes *device_buffer_read(const Worker *worker, const PlanBuffer *buffer,
                           const DeviceBuffer *on_device, GArray *findings)
{
    const size_t size = plan_buffer_size(buffer), origin[3] = {0};
    const size_t region[3] = {buffer->image[0], MAX(buffer->image[1], 1), MAX(buffer->image[2], 1)};
    void *data = g_malloc(size);
    const cl_int status = buffer->image[0]
                              ? clEnqueueReadImage(worker->queue, on_device->memory, CL_TRUE,
                                                   origin, region, 0, 0, data, 0, NULL, NULL)
                              : clEnqueueReadBuffer(worker->queue, on_device->memory, CL_TRUE, 0,
                                                    size, data, 0, NULL, NULL);
    if (opencl_succeeded(status, "Reading a buffer", findings) && on_device->guarded) {
        check_guard(worker, buffer, on_device->guarded, 0, findings);
        check_guard(worker, buffer, on_device->guarded, GUARD_SIZE + size, findings);
    }
    return g_bytes_new_take(data, size);
}

void device_buffer_release(DeviceBuffer *on_device)
{
    g_clear_pointer(&on_device->memory, clReleaseMemObject);
    g_clear_pointer(&on_device->guarded, clReleaseMemObject);
}
