#include "run/signature.h"

#include <string.h>

// What NVIDIA's cards allow, and the least that a verdict for GPUs can assume.
enum { LOCAL_MEMORY_LIMIT = 48 * 1024 };

enum { DEFAULT_GROUP_SIZE = 256 };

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
        return parameter->space == PARAMETER_LOCAL;
    case ARG_SAMPLER:
        return sampler;
    case ARG_VALUE:
        return parameter->space == PARAMETER_PRIVATE && !image && !sampler &&
               scalars_alike(parameter->type, arg->type) &&
               (parameter->size ? parameter->size : type_size(declared)) == type_size(arg->type);
    default:
        if (plan_buffer(plan, arg->buffer)->image[0]) {
            g_autofree char *wanted = describe_arg(plan, arg);
            return g_str_has_prefix(wanted, parameter->type);
        }
        return !image &&
               (parameter->space == PARAMETER_GLOBAL || parameter->space == PARAMETER_CONSTANT);
    }
}

static Finding *check_parameters(const Signature *signature, const Plan *plan,
                                 const PlanLaunch *launch, RunFacts *facts, GArray *findings)
{
    const guint count = signature->parameter_count;
    if (count != launch->arg_count)
        return findings_add(findings, VERDICT_BUILD_ERROR, 0,
                            "'%s' takes %u parameters, but it is called with %u", launch->kernel,
                            count, launch->arg_count);
    for (guint i = 0; i < count; i++) {
        const PlanArg *arg = launch_arg(plan, launch, i);
        const Parameter *parameter = &signature->parameters[i];
        if (!*parameter->type) // the driver does not describe it; the inspector has
            continue;
        const bool fitting = fits(parameter, plan, arg);
        if (fitting && (arg->kind != ARG_BUFFER ||
                        scalars_alike(parameter->type, plan_buffer(plan, arg->buffer)->type)))
            continue;
        g_autofree char *passed = describe_arg(plan, arg);
        const char *space = parameter->space == PARAMETER_LOCAL ? "local " : "";
        g_autofree char *what =
            g_strdup_printf("parameter %u of '%s' is `%s%s %s`, but it is given %s", i + 1,
                            launch->kernel, space, parameter->type, parameter->name, passed);
        if (!fitting)
            return findings_add(findings, VERDICT_BUILD_ERROR, 0, "%s", what);
        g_strlcpy(facts->odd_parameter, what, sizeof facts->odd_parameter);
    }
    return NULL;
}

static bool check_resources(const Signature *signature, const PlanLaunch *launch, GArray *findings)
{
    const size_t *required = signature->required_group;
    for (guint i = 0; i < 3 && required[0]; i++) {
        if (launch->local[0] ? required[i] == launch->local[i]
                             : launch->global[i] % required[i] == 0)
            continue;
        findings_add(findings, VERDICT_BUILD_ERROR, 0,
                     "the reqd_work_group_size of '%s' does not fit this launch", launch->kernel);
        return false;
    }
    if (signature->local_bytes <= LOCAL_MEMORY_LIMIT)
        return true;
    finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                "'%s' declares %lu bytes of local memory, and GPUs allow %d",
                                launch->kernel, signature->local_bytes, LOCAL_MEMORY_LIMIT),
                   "Size local arrays for one work-group, not for the whole input.");
    return false;
}

bool signature_check(const Signature *signature, const Plan *plan, const PlanLaunch *launch,
                     RunFacts *facts, GArray *findings)
{
    Finding *misfit = check_parameters(signature, plan, launch, facts, findings);
    if (misfit)
        advise_signature(misfit, plan, launch);
    return !misfit && check_resources(signature, launch, findings);
}

void signature_report_missing(const char *const *kernels, const Plan *plan,
                              const PlanLaunch *launch, GArray *findings)
{
    g_autofree char *names = g_strjoinv(" ", (char **)kernels);
    advise_signature(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                  "there is no kernel named '%s'%s%s", launch->kernel,
                                  *names ? "; the file has: " : "", names),
                     plan, launch);
}

void signature_group_size(const size_t required_group[3], const PlanLaunch *launch, size_t local[3])
{
    for (guint i = 0; i < 3; i++)
        local[i] = required_group[0] ? required_group[i] : launch->local[0] ? launch->local[i] : 1;
    if (required_group[0] || launch->local[0])
        return;
    for (size_t size = 2; size <= DEFAULT_GROUP_SIZE; size++)
        if (launch->global[0] % size == 0)
            local[0] = size;
}
