#include "worker/signature.h"

#include <string.h>

// What NVIDIA's cards allow, and the least that a verdict for GPUs can assume.
enum { LOCAL_MEMORY_LIMIT = 48 * 1024 };

typedef struct {
    char name[256], type[256];
    cl_kernel_arg_address_qualifier space;
} Parameter;

static const PlanArg *launch_arg(const Plan *plan, const PlanLaunch *launch, guint index)
{
    return &g_array_index(plan->args, PlanArg, launch->first_arg + index);
}

static char *describe_arg(const Plan *plan, const PlanArg *arg)
{
    if (arg->kind == ARG_VALUE)
        return g_strdup(type_name(arg->type));
    if (arg->kind != ARG_BUFFER)
        return g_strdup(arg->kind == ARG_LOCAL ? "a local pointer" : "sampler_t");
    const PlanBuffer *buffer = plan_buffer(plan, arg->buffer);
    if (buffer->image[0])
        return g_strdup_printf("image%dd_t %s", 1 + !!buffer->image[1] + !!buffer->image[2],
                               buffer->name);
    return g_strdup_printf("global %s *%s", type_name(buffer->type), buffer->name);
}

static void advise_signature(Finding *finding, const Plan *plan, const PlanLaunch *launch)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The exercise calls kernel void %s(", launch->kernel);
    for (guint i = 0; i < launch->arg_count; i++) {
        g_autofree char *arg = describe_arg(plan, launch_arg(plan, launch, i));
        g_string_append_printf(text, "%s%s", i ? ", " : "", arg);
    }
    finding_advise(finding, g_string_append(text, ").")->str);
}

static Parameter read_parameter(cl_kernel kernel, guint index)
{
    Parameter parameter = {0};
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof parameter.name, parameter.name,
                       NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof parameter.type,
                       parameter.type, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof parameter.space,
                       &parameter.space, NULL);
    return parameter;
}

// A typedef hides what it stands for, so it counts as alike. So do int and uint.
static bool scalars_alike(const char *declared, Type passed)
{
    g_autofree char *name = g_strndup(declared, strcspn(declared, " *"));
    Type type;
    return !type_parse(name, &type) ||
           (type.bytes == passed.bytes &&
            (type.kind == NUMBER_FLOAT) == (passed.kind == NUMBER_FLOAT));
}

static bool fits(const Parameter *parameter, const Plan *plan, const PlanArg *arg)
{
    const bool image = g_str_has_prefix(parameter->type, "image");
    const bool sampler = g_str_equal(parameter->type, "sampler_t");
    Type declared = arg->type;
    type_parse(parameter->type, &declared);
    switch (arg->kind) {
    case ARG_LOCAL:
        return parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    case ARG_SAMPLER:
        return sampler;
    case ARG_VALUE:
        return parameter->space == CL_KERNEL_ARG_ADDRESS_PRIVATE && !image && !sampler &&
               scalars_alike(parameter->type, arg->type) &&
               type_size(declared) == type_size(arg->type);
    default:
        if (plan_buffer(plan, arg->buffer)->image[0]) {
            g_autofree char *wanted = describe_arg(plan, arg);
            return g_str_has_prefix(wanted, parameter->type);
        }
        return !image && (parameter->space == CL_KERNEL_ARG_ADDRESS_GLOBAL ||
                          parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT);
    }
}

static Finding *check_parameters(cl_kernel kernel, const Plan *plan, const PlanLaunch *launch,
                                 RunFacts *facts, GArray *findings)
{
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    if (count != launch->arg_count)
        return findings_add(findings, VERDICT_BUILD_ERROR, 0,
                            "'%s' takes %u parameters, but it is called with %u", launch->kernel,
                            count, launch->arg_count);
    for (guint i = 0; i < count; i++) {
        const PlanArg *arg = launch_arg(plan, launch, i);
        const Parameter parameter = read_parameter(kernel, i);
        if (!*parameter.type) // the driver does not describe it; the inspector has
            continue;
        const bool fitting = fits(&parameter, plan, arg);
        if (fitting && (arg->kind != ARG_BUFFER ||
                        scalars_alike(parameter.type, plan_buffer(plan, arg->buffer)->type)))
            continue;
        g_autofree char *passed = describe_arg(plan, arg);
        const char *space = parameter.space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local " : "";
        g_autofree char *what =
            g_strdup_printf("parameter %u of '%s' is `%s%s %s`, but it is given %s", i + 1,
                            launch->kernel, space, parameter.type, parameter.name, passed);
        if (!fitting)
            return findings_add(findings, VERDICT_BUILD_ERROR, 0, "%s", what);
        g_strlcpy(facts->odd_parameter, what, sizeof facts->odd_parameter);
    }
    return NULL;
}

static bool check_resources(const Worker *worker, cl_kernel kernel, const PlanLaunch *launch,
                            GArray *findings)
{
    size_t required[3] = {0};
    cl_ulong local_bytes = 0;
    clGetKernelWorkGroupInfo(kernel, worker->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             sizeof required, required, NULL);
    clGetKernelWorkGroupInfo(kernel, worker->device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                             &local_bytes, NULL);
    for (guint i = 0; i < 3 && required[0]; i++) {
        if (launch->local[0] ? required[i] == launch->local[i]
                             : launch->global[i] % required[i] == 0)
            continue;
        findings_add(findings, VERDICT_BUILD_ERROR, 0,
                     "the reqd_work_group_size of '%s' does not fit this launch", launch->kernel);
        return false;
    }
    if (!worker->inspector || local_bytes <= LOCAL_MEMORY_LIMIT)
        return true;
    finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                "'%s' declares %lu bytes of local memory, and GPUs allow %d",
                                launch->kernel, local_bytes, LOCAL_MEMORY_LIMIT),
                   "Size local arrays for one work-group, not for the whole input.");
    return false;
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

static Finding *report_missing(const Worker *worker, const char *name, cl_int status,
                               GArray *findings)
{
    char names[512] = "";
    clGetProgramInfo(worker->program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL);
    g_auto(GStrv) list = g_strsplit(names, ";", -1);
    if (g_strv_contains((const char *const *)list, name)) {
        opencl_succeeded(status, "Loading the kernel", findings);
        return NULL;
    }
    return findings_add(findings, VERDICT_BUILD_ERROR, 0, "there is no kernel named '%s'%s%s", name,
                        *names ? "; the file has: " : "", g_strdelimit(names, ";", ' '));
}

cl_kernel kernel_for_launch(const Worker *worker, const Plan *plan, const PlanLaunch *launch,
                            RunFacts *facts, GArray *findings)
{
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = create_kernel(worker, launch->kernel, &status);
    Finding *misfit = kernel ? check_parameters(kernel, plan, launch, facts, findings)
                             : report_missing(worker, launch->kernel, status, findings);
    if (misfit)
        advise_signature(misfit, plan, launch);
    return kernel && !misfit && check_resources(worker, kernel, launch, findings) ? kernel : NULL;
}
