#include "worker/execute.h"

#include "worker/confine.h"
#include "worker/signature.h"

#include <string.h>

enum { DEFAULT_GROUP_SIZE = 256 };

static void release_kernel(gpointer kernel)
{
    clReleaseKernel(kernel);
}

static bool find_kernels(Execution *execution)
{
    const Plan *plan = execution->plan;
    for (guint i = 0; i < plan->launches->len; i++) {
        cl_kernel kernel = kernel_for_launch(execution->worker, plan,
                                             &g_array_index(plan->launches, PlanLaunch, i),
                                             &execution->facts, execution->findings);
        if (!kernel)
            return false;
        g_ptr_array_add(execution->kernels, kernel);
    }
    return true;
}

static bool load_buffers(Execution *execution, Plan *plan, bool guarded)
{
    const Worker *worker = execution->worker;
    size_t total = 0;
    for (guint i = 0; i < plan->buffers->len; i++)
        total += plan_buffer_size(plan_buffer(plan, i));
    confine_memory(worker, total);
    for (guint i = 0; i < plan->buffers->len; i++) {
        g_autoptr(GBytes) start = g_ptr_array_steal_index(plan->starts, 0);
        if (!device_buffer_create(worker, plan_buffer(plan, i), start, guarded,
                                  &execution->buffers[i], execution->findings))
            return false;
        if (worker->inspector)
            worker->inspector->adopt(plan_buffer(plan, i));
    }
    return true;
}

Execution *execution_new(const Worker *worker, const Request *request, Plan *plan, GArray *findings)
{
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){.worker = worker,
                             .plan = plan,
                             .findings = findings,
                             .buffers = g_new0(DeviceBuffer, plan->buffers->len),
                             .kernels = g_ptr_array_new_with_free_func(release_kernel),
                             .outputs = bytes_list_new(),
                             .marks = bytes_list_new()};
    if (worker->inspector)
        worker->inspector->begin(request, &execution->facts, findings);
    execution->failed =
        !find_kernels(execution) || !load_buffers(execution, plan, request->guarded);
    return execution;
}

static cl_int set_sampler(const Worker *worker, cl_kernel kernel, guint index, const PlanArg *arg)
{
    static const cl_addressing_mode modes[] = {CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE,
                                               CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT,
                                               CL_ADDRESS_MIRRORED_REPEAT};
    cl_int status = CL_SUCCESS;
    // It lives as long as the session: a kernel does not retain its arguments.
    cl_sampler sampler =
        clCreateSampler(worker->context, arg->normalized, modes[arg->addressing],
                        arg->linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status);
    return sampler ? clSetKernelArg(kernel, index, sizeof(cl_sampler), &sampler) : status;
}

static cl_int set_arg(const Execution *execution, cl_kernel kernel, guint index, const PlanArg *arg)
{
    switch (arg->kind) {
    case ARG_BUFFER:
        return clSetKernelArg(kernel, index, sizeof(cl_mem),
                              &execution->buffers[arg->buffer].memory);
    case ARG_VALUE:
        return clSetKernelArg(kernel, index, type_size(arg->type), arg->value);
    case ARG_LOCAL:
        return clSetKernelArg(kernel, index, arg->local_bytes, NULL);
    default:
        return set_sampler(execution->worker, kernel, index, arg);
    }
}

static bool set_args(const Execution *execution, cl_kernel kernel, const PlanLaunch *launch)
{
    for (guint i = 0; i < launch->arg_count; i++) {
        const PlanArg *arg = &g_array_index(execution->plan->args, PlanArg, launch->first_arg + i);
        const cl_int status = set_arg(execution, kernel, i, arg);
        if (status == CL_INVALID_ARG_SIZE && arg->kind == ARG_VALUE) {
            findings_add(execution->findings, VERDICT_BUILD_ERROR, 0,
                         "parameter %u of '%s' must have the type %s", i + 1, launch->kernel,
                         type_name(arg->type));
            return false;
        }
        if (!opencl_succeeded(status, "clSetKernelArg", execution->findings))
            return false;
    }
    return true;
}

// Each driver would choose its own size for a launch that gives none. This is the same everywhere.
static void choose_group_size(const Worker *worker, cl_kernel kernel, const PlanLaunch *launch,
                              size_t local[3])
{
    clGetKernelWorkGroupInfo(kernel, worker->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             3 * sizeof *local, local, NULL);
    if (local[0])
        return;
    for (guint i = 0; i < 3; i++)
        local[i] = launch->local[0] ? launch->local[i] : 1;
    for (size_t size = 2; !launch->local[0] && size <= DEFAULT_GROUP_SIZE; size++)
        if (launch->global[0] % size == 0)
            local[0] = size;
}

static guint64 event_nanoseconds(cl_event event)
{
    cl_ulong start = 0, end = 0;
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    return end - start;
}

static bool launch_one(Execution *execution, cl_kernel kernel, const PlanLaunch *launch)
{
    const Worker *worker = execution->worker;
    const size_t global[3] = {launch->global[0], launch->global[1], launch->global[2]};
    size_t local[3] = {0};
    choose_group_size(worker, kernel, launch, local);
    cl_event event = NULL;
    cl_int status = clEnqueueNDRangeKernel(worker->queue, kernel, launch->dimensions, NULL, global,
                                           local, 0, NULL, &event);
    if (status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE ||
        status == CL_OUT_OF_RESOURCES || status == CL_MEM_OBJECT_ALLOCATION_FAILURE) {
        findings_add(execution->findings, VERDICT_UNSUPPORTED, 0,
                     "This device cannot launch '%s' in work-groups of %zu (%s).", launch->kernel,
                     local[0] * local[1] * local[2], opencl_status_name(status));
        return false;
    }
    if (!opencl_succeeded(status, "clEnqueueNDRangeKernel", execution->findings))
        return false;
    status = clWaitForEvents(1, &event);
    execution->facts.nanoseconds += event_nanoseconds(event);
    clReleaseEvent(event);
    if (status != CL_SUCCESS)
        finding_advise(findings_add(execution->findings, VERDICT_CRASH, 0,
                                    "The kernel faulted on the device (%s).",
                                    opencl_status_name(status)),
                       "Look for an index far outside its buffer.");
    return status == CL_SUCCESS && !(worker->inspector && worker->inspector->has_stopped());
}

void execution_launch(Execution *execution)
{
    for (guint i = 0; i < execution->kernels->len && !execution->failed; i++) {
        const PlanLaunch *launch = &g_array_index(execution->plan->launches, PlanLaunch, i);
        cl_kernel kernel = execution->kernels->pdata[i];
        execution->failed =
            !set_args(execution, kernel, launch) || !launch_one(execution, kernel, launch);
    }
}

bool execution_collect(Execution *execution)
{
    const Worker *worker = execution->worker;
    if (execution->failed)
        return false;
    if (worker->inspector)
        worker->inspector->end(execution->marks);
    for (guint i = 0; i < execution->plan->buffers->len; i++) {
        g_ptr_array_add(execution->outputs,
                        device_buffer_read(worker, plan_buffer(execution->plan, i),
                                           &execution->buffers[i], execution->findings));
        device_buffer_release(&execution->buffers[i]);
    }
    return true;
}

void execution_free(Execution *execution)
{
    for (guint i = 0; i < execution->plan->buffers->len; i++)
        device_buffer_release(&execution->buffers[i]);
    g_free(execution->buffers);
    g_ptr_array_unref(execution->kernels);
    g_ptr_array_unref(execution->outputs);
    g_ptr_array_unref(execution->marks);
    g_free(execution);
}
