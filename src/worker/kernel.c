#include "worker/kernel.h"

#include "run/names.h"
#include "run/signature.h"

static Parameter read_parameter(cl_kernel kernel, guint index)
{
    Parameter parameter = {0};
    cl_kernel_arg_address_qualifier space = 0;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof parameter.name, parameter.name,
                       NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof parameter.type,
                       parameter.type, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    parameter.space = space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? PARAMETER_GLOBAL
                      : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? PARAMETER_CONSTANT
                      : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? PARAMETER_LOCAL
                                                                : PARAMETER_PRIVATE;
    return parameter;
}

void kernel_required_group(const Worker *worker, cl_kernel kernel, size_t required[3])
{
    clGetKernelWorkGroupInfo(kernel, worker->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             3 * sizeof *required, required, NULL);
}

static bool takes_launch(const Worker *worker, cl_kernel kernel, const Plan *plan,
                         const PlanLaunch *launch, RunOutput *output)
{
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    g_autofree Parameter *parameters = g_new(Parameter, count);
    for (guint i = 0; i < count; i++)
        parameters[i] = read_parameter(kernel, i);
    Signature signature = {parameters, count};
    kernel_required_group(worker, kernel, signature.required_group);
    return signature_check(&signature, plan, launch, &output->facts, output->findings);
}

static cl_kernel create_kernel(const Worker *worker, const char *name, cl_int *status)
{
    cl_kernel kernel = clCreateKernel(worker->program, name, status);
    if (kernel || worker->kind != DRIVER_POCL)
        return kernel;
    // PoCL's headers rename a kernel that shares its name with a built-in, such as `dot`.
    g_autofree char *renamed = g_strconcat("_cl_", name, NULL);
    return clCreateKernel(worker->program, renamed, status);
}

cl_kernel kernel_for_launch(const Worker *worker, const Plan *plan, const PlanLaunch *launch,
                            RunOutput *output)
{
    cl_int status = CL_SUCCESS;
    g_autofree char *name = name_make_portable(launch->kernel);
    cl_kernel kernel = create_kernel(worker, name, &status);
    if (kernel)
        return takes_launch(worker, kernel, plan, launch, output) ? kernel : NULL;
    char names[512] = "";
    clGetProgramInfo(worker->program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL);
    g_auto(GStrv) list = g_strsplit(names, ";", -1);
    if (g_strv_contains((const char *const *)list, name))
        opencl_succeeded(status, "Loading the kernel", output->findings);
    else
        signature_report_missing((const char *const *)list, false, plan, launch, output->findings);
    return NULL;
}
