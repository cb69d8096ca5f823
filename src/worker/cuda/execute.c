// Runs one plan on the card. After a step has failed, the later ones do nothing.
#include "run/signature.h"
#include "worker/cuda/card.h"
#include "worker/guard.h"

#include <stdio.h>

typedef struct {
    const Card *card;
    const CudaDriver *driver;
    const Plan *plan;
    RunOutput *output;
    CudaModule *module;       // each plan has its own, so that `__device__` variables start afresh
    CudaFunction **functions; // one for each launch
    CudaPointer *buffers;     // what the kernel is given; 0 before there is one
    size_t guard;             // the size of a buffer's guard zones, or 0
    bool failed;
} Execution;

static bool succeeded(const Execution *execution, CudaStatus status, const char *call)
{
    return cuda_succeeded(execution->driver, status, call, execution->output->findings);
}

static bool find_function(const Execution *execution, Plan *plan, guint index)
{
    const CudaDriver *driver = execution->driver;
    PlanLaunch *launch = &g_array_index(plan->launches, PlanLaunch, index);
    CudaFunction **function = &execution->functions[index];
    if (!ptx_takes_launch(execution->card->ptx, plan, launch)) {
        findings_add(execution->output->findings, VERDICT_UNSUPPORTED, 0,
                     "There is not exactly one kernel '%s' that takes the launch's arguments.",
                     launch->kernel);
        return false;
    }
    if (!succeeded(execution,
                   driver->cuModuleGetFunction(function, execution->module, launch->kernel),
                   "cuModuleGetFunction"))
        return false;
    int largest = 0;
    driver->cuFuncGetAttribute(&largest, CUDA_FUNCTION_MAX_THREADS, *function);
    signature_arrange_for_cuda(plan, launch, (guint64)largest);
    return true;
}

static bool load_buffer(Execution *execution, guint index, GBytes *start)
{
    const CudaDriver *driver = execution->driver;
    const size_t size = g_bytes_get_size(start), guard = execution->guard;
    CudaPointer first = 0;
    CudaStatus status = driver->cuMemAlloc_v2(&first, guard + size + guard);
    if (status == CUDA_OUT_OF_MEMORY) {
        findings_add(execution->output->findings, VERDICT_UNSUPPORTED, 0,
                     "This device cannot hold `%s`.", plan_buffer(execution->plan, index)->name);
        return false;
    }
    if (!succeeded(execution, status, "cuMemAlloc"))
        return false;
    execution->buffers[index] = first + guard;
    guint8 zone[GUARD_SIZE];
    guard_fill(zone);
    status = driver->cuMemcpyHtoD_v2(first + guard, g_bytes_get_data(start, NULL), size);
    for (size_t side = 0; guard && side < 2 && status == CUDA_SUCCESS; side++)
        status = driver->cuMemcpyHtoD_v2(first + side * (guard + size), zone, guard);
    return succeeded(execution, status, "cuMemcpyHtoD");
}

void *card_load(void *state, const Request *request, Plan *plan, RunOutput *output)
{
    const Card *card = state;
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){card,
                             &card->driver,
                             plan,
                             output,
                             .functions = g_new0(CudaFunction *, plan->launches->len),
                             .buffers = g_new0(CudaPointer, plan->buffers->len),
                             .guard = request->guarded ? GUARD_SIZE : 0};
    execution->failed =
        !succeeded(execution, card->driver.cuModuleLoadData(&execution->module, card->image),
                   "cuModuleLoadData");
    for (guint i = 0; i < plan->launches->len && !execution->failed; i++)
        execution->failed = !find_function(execution, plan, i);
    for (guint i = 0; i < plan->buffers->len && !execution->failed; i++) {
        g_autoptr(GBytes) start = g_ptr_array_steal_index(plan->starts, 0);
        execution->failed = !load_buffer(execution, i, start);
    }
    // A copy may still be under way, and must not count as the kernel's time.
    execution->failed =
        execution->failed || !succeeded(execution, card->driver.cuCtxSynchronize(), "cuMemcpyHtoD");
    return execution;
}

// `local_bytes` arguments are no parameters. Together they size the dynamic shared memory.
static CudaStatus enqueue(const Execution *execution, CudaFunction *function,
                          const PlanLaunch *launch)
{
    g_autoptr(GPtrArray) parameters = g_ptr_array_new();
    guint64 shared = 0;
    for (guint i = 0; i < launch->arg_count; i++) {
        PlanArg *arg = plan_arg(execution->plan, launch, i);
        if (arg->kind == ARG_LOCAL)
            shared += arg->local_bytes;
        else
            g_ptr_array_add(parameters, arg->kind == ARG_BUFFER ? &execution->buffers[arg->buffer]
                                                                : arg->value);
    }
    const guint64 *block = launch->local;
    unsigned grid[3];
    for (size_t i = 0; i < G_N_ELEMENTS(grid); i++)
        grid[i] = (unsigned)(launch->global[i] / block[i]);
    const Card *card = execution->card;
    card->driver.cuEventRecord(card->started, NULL);
    const CudaStatus status = card->driver.cuLaunchKernel(
        function, grid[0], grid[1], grid[2], (unsigned)block[0], (unsigned)block[1],
        (unsigned)block[2], (unsigned)shared, NULL, parameters->pdata, NULL);
    card->driver.cuEventRecord(card->ended, NULL);
    return status;
}

static bool launch_one(const Execution *execution, CudaFunction *function, const PlanLaunch *launch)
{
    const Card *card = execution->card;
    RunOutput *output = execution->output;
    CudaStatus status = enqueue(execution, function, launch);
    if (status != CUDA_SUCCESS) {
        findings_add(output->findings, VERDICT_UNSUPPORTED, 0,
                     "This device cannot launch '%s' (%s).", launch->kernel,
                     cuda_status_name(&card->driver, status));
        return false;
    }
    status = card->driver.cuCtxSynchronize();
    if (status != CUDA_SUCCESS) {
        finding_advise(findings_add(output->findings, VERDICT_CRASH, 0,
                                    "The kernel faulted on the device (%s).",
                                    cuda_status_name(&card->driver, status)),
                       "Look for an index far outside its buffer, or an `assert` that fails.");
        return false;
    }
    float milliseconds = 0;
    card->driver.cuEventElapsedTime(&milliseconds, card->started, card->ended);
    output->facts.nanoseconds += (guint64)((double)milliseconds * 1e6);
    return true;
}

void card_launch(void *loaded)
{
    Execution *execution = loaded;
    const GArray *launches = execution->plan->launches;
    for (guint i = 0; i < launches->len && !execution->failed; i++)
        execution->failed = !launch_one(execution, execution->functions[i],
                                        &g_array_index(launches, PlanLaunch, i));
    fflush(stdout); // the driver prints for the kernel
}

static bool read_buffer(const Execution *execution, guint index)
{
    const CudaDriver *driver = execution->driver;
    const PlanBuffer *buffer = plan_buffer(execution->plan, index);
    const size_t size = plan_buffer_size(buffer), guard = execution->guard;
    void *data = g_malloc(size);
    CudaStatus status = driver->cuMemcpyDtoH_v2(data, execution->buffers[index], size);
    g_ptr_array_add(execution->output->buffers, g_bytes_new_take(data, size));
    for (size_t side = 0; guard && side < 2 && status == CUDA_SUCCESS; side++) {
        guint8 zone[GUARD_SIZE];
        const size_t offset = side * (guard + size);
        status = driver->cuMemcpyDtoH_v2(zone, execution->buffers[index] - guard + offset, guard);
        if (status == CUDA_SUCCESS)
            guard_check(zone, offset, buffer, execution->output->findings);
    }
    return succeeded(execution, status, "cuMemcpyDtoH");
}

bool card_collect(void *loaded)
{
    Execution *execution = loaded;
    for (guint i = 0; i < execution->plan->buffers->len && !execution->failed; i++)
        execution->failed = !read_buffer(execution, i);
    return !execution->failed;
}

void card_release(void *loaded)
{
    Execution *execution = loaded;
    for (guint i = 0; i < execution->plan->buffers->len && execution->buffers[i]; i++)
        execution->driver->cuMemFree_v2(execution->buffers[i] - execution->guard);
    if (execution->module)
        execution->driver->cuModuleUnload(execution->module);
    g_free((void *)execution->functions);
    g_free(execution->buffers);
    g_free(execution);
}
