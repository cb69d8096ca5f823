// Runs one plan with the program that has been built. After a step has failed, the later ones do
// nothing.
#include "run/signature.h"
#include "worker/device_buffer.h"
#include "worker/kernel.h"

typedef struct {
    const Worker *worker;
    const Plan *plan;
    RunOutput *output;
    DeviceBuffer *buffers;
    GPtrArray *kernels; // one for each launch
    bool failed;
} Execution;

static void release_kernel(gpointer kernel)
{
    clReleaseKernel(kernel);
}

static bool find_kernels(Execution *execution)
{
    const Plan *plan = execution->plan;
    for (guint i = 0; i < plan->launches->len; i++) {
        cl_kernel kernel =
            kernel_for_launch(execution->worker, plan,
                              &g_array_index(plan->launches, PlanLaunch, i), execution->output);
        if (!kernel)
            return false;
        g_ptr_array_add(execution->kernels, kernel);
    }
    return true;
}

static bool load_buffers(Execution *execution, Plan *plan, bool guarded)
{
    const Worker *worker = execution->worker;
    for (guint i = 0; i < plan->buffers->len; i++) {
        g_autoptr(GBytes) start = g_ptr_array_steal_index(plan->starts, 0);
        if (!device_buffer_create(worker, plan_buffer(plan, i), start, guarded,
                                  &execution->buffers[i], execution->output->findings))
            return false;
    }
    return true;
}

void *execution_load(void *state, const Request *request, Plan *plan, RunOutput *output)
{
    const Worker *worker = state;
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){worker, plan, output, g_new0(DeviceBuffer, plan->buffers->len),
                             g_ptr_array_new_with_free_func(release_kernel)};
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
        const PlanArg *arg = plan_arg(execution->plan, launch, i);
        const cl_int status = set_arg(execution, kernel, i, arg);
        if (status == CL_INVALID_ARG_SIZE && arg->kind == ARG_VALUE) {
            findings_add(execution->output->findings, VERDICT_BUILD_ERROR, 0,
                         "parameter %u of '%s' must have the type %s", i + 1, launch->kernel,
                         type_name(arg->type));
            return false;
        }
        if (!opencl_succeeded(status, "clSetKernelArg", execution->output->findings))
            return false;
    }
    return true;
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
    size_t required[3] = {0}, local[3];
    kernel_required_group(worker, kernel, required);
    signature_group_size(required, launch, local);
    cl_event event = NULL;
    cl_int status = clEnqueueNDRangeKernel(worker->queue, kernel, launch->dimensions, NULL, global,
                                           local, 0, NULL, &event);
    if (status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE ||
        status == CL_OUT_OF_RESOURCES || status == CL_MEM_OBJECT_ALLOCATION_FAILURE) {
        findings_add(execution->output->findings, VERDICT_UNSUPPORTED, 0,
                     "This device cannot launch '%s' in work-groups of %zu (%s).", launch->kernel,
                     local[0] * local[1] * local[2], opencl_status_name(status));
        return false;
    }
    if (!opencl_succeeded(status, "clEnqueueNDRangeKernel", execution->output->findings))
        return false;
    status = clWaitForEvents(1, &event);
    execution->output->facts.nanoseconds += event_nanoseconds(event);
    clReleaseEvent(event);
    if (status != CL_SUCCESS)
        finding_advise(findings_add(execution->output->findings, VERDICT_CRASH, 0,
                                    "The kernel faulted on the device (%s).",
                                    opencl_status_name(status)),
                       "Look for an index far outside its buffer.");
    return status == CL_SUCCESS;
}

void execution_launch(void *loaded)
{
    Execution *execution = loaded;
    for (guint i = 0; i < execution->kernels->len && !execution->failed; i++) {
        const PlanLaunch *launch = &g_array_index(execution->plan->launches, PlanLaunch, i);
        cl_kernel kernel = execution->kernels->pdata[i];
        execution->failed =
            !set_args(execution, kernel, launch) || !launch_one(execution, kernel, launch);
    }
}

bool execution_collect(void *loaded)
{
    Execution *execution = loaded;
    const Worker *worker = execution->worker;
    if (execution->failed)
        return false;
    for (guint i = 0; i < execution->plan->buffers->len; i++) {
        g_ptr_array_add(execution->output->buffers,
                        device_buffer_read(worker, plan_buffer(execution->plan, i),
                                           &execution->buffers[i], execution->output->findings));
        device_buffer_release(&execution->buffers[i]);
    }
    return true;
}

void execution_release(void *loaded)
{
    Execution *execution = loaded;
    for (guint i = 0; i < execution->plan->buffers->len; i++)
        device_buffer_release(&execution->buffers[i]);
    g_free(execution->buffers);
    g_ptr_array_unref(execution->kernels);
    g_free(execution);
}
