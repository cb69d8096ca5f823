#include "run/signature.h"

#include "run/struct_fit.h"
#include "run/vocabulary.h"

#include <string.h>

// What NVIDIA's cards allow, and the least that a verdict for GPUs can assume.
enum { LOCAL_MEMORY_LIMIT = 48 * 1024 };

enum { DEFAULT_GROUP_SIZE = 256 };

static guint parameter_count(bool is_cuda, const Plan *plan, const PlanLaunch *launch)
{
    guint count = 0;
    for (guint i = 0; i < launch->arg_count; i++)
        count += !is_cuda || plan_arg(plan, launch, i)->kind != ARG_LOCAL;
    return count;
}

static char *describe_arg(bool is_cuda, const Plan *plan, const PlanArg *arg)
{
    const SourceLanguage *language = is_cuda ? CUDA_LANGUAGE : OPENCL_LANGUAGE;
    if (arg->kind == ARG_VALUE)
        return g_strdup(type_spelling(arg->type, language));
    if (arg->kind != ARG_BUFFER)
        return g_strdup(arg->kind == ARG_LOCAL ? "a local pointer" : "sampler_t");
    const PlanBuffer *buffer = plan_buffer(plan, arg->buffer);
    if (buffer->image[0])
        return g_strdup_printf("image%dd_t %s", 1 + !!buffer->image[1] + !!buffer->image[2],
                               buffer->name);
    return g_strdup_printf("%s%s *%s", is_cuda ? "" : "global ",
                           type_spelling(buffer->type, language), buffer->name);
}

static void advise_signature(Finding *finding, bool is_cuda, const Plan *plan,
                             const PlanLaunch *launch)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The launch calls %s void %s(", is_cuda ? "__global__" : "kernel",
                    launch->kernel);
    for (guint i = 0; i < parameter_count(is_cuda, plan, launch); i++) {
        g_autofree char *arg = describe_arg(is_cuda, plan, plan_arg(plan, launch, i));
        g_string_append_printf(text, "%s%s", i ? ", " : "", arg);
    }
    finding_advise(finding, g_string_append(text, ").")->str);
}

// A typedef hides what it stands for, so it counts as alike. So do int and uint.
static bool scalars_alike(const char *declared, Type passed)
{
    g_autofree char *name = g_strndup(declared, strcspn(declared, " *"));
    Type type;
    return !type_parse(name, &type) || types_alike(type, passed);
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
            g_autofree char *wanted = describe_arg(false, plan, arg);
            return g_str_has_prefix(wanted, parameter->type);
        }
        return !image &&
               (parameter->space == PARAMETER_GLOBAL || parameter->space == PARAMETER_CONSTANT);
    }
}

// NULL when the parameter has just the type that it is given.
static char *describe_misfit(const Signature *signature, const Plan *plan, const PlanLaunch *launch,
                             guint index, bool is_fitting)
{
    const PlanArg *arg = plan_arg(plan, launch, index);
    const Parameter *parameter = &signature->parameters[index];
    const Type given = arg->kind == ARG_BUFFER ? plan_buffer(plan, arg->buffer)->type : arg->type;
    g_autofree char *difference = struct_misfit(parameter, given);
    if (difference)
        return g_strdup_printf("the struct of parameter %u of '%s' %s", index + 1, launch->kernel,
                               difference);
    if (is_fitting && (arg->kind != ARG_BUFFER || scalars_alike(parameter->type, given)))
        return NULL;
    g_autofree char *passed = describe_arg(signature->is_cuda, plan, arg);
    const char *space = parameter->space == PARAMETER_LOCAL ? "local " : "";
    g_autofree char *declared =
        *parameter->spelling ? g_strdup(parameter->spelling)
                             : g_strconcat(space, parameter->type, " ", parameter->name, NULL);
    return g_strdup_printf("parameter %u of '%s' is `%s`, but it is given %s", index + 1,
                           launch->kernel, declared, passed);
}

static Finding *check_parameters(const Signature *signature, const Plan *plan,
                                 const PlanLaunch *launch, RunFacts *facts, GArray *findings)
{
    const guint count = signature->parameter_count,
                given = parameter_count(signature->is_cuda, plan, launch);
    if (count != given)
        return findings_add(findings, VERDICT_BUILD_ERROR, 0,
                            "'%s' takes %u parameters, but it is called with %u", launch->kernel,
                            count, given);
    for (guint i = 0; i < count; i++) {
        const PlanArg *arg = plan_arg(plan, launch, i);
        const Parameter *parameter = &signature->parameters[i];
        if (!*parameter->type) // the driver does not describe it; the inspector has
            continue;
        const bool fitting = fits(parameter, plan, arg);
        g_autofree char *what = describe_misfit(signature, plan, launch, i, fitting);
        if (!what)
            continue;
        if (!fitting)
            return findings_add(findings, VERDICT_BUILD_ERROR, 0, "%s", what);
        g_strlcpy(facts->odd_parameter, what, sizeof facts->odd_parameter);
    }
    return NULL;
}

static bool check_block(const Signature *signature, const PlanLaunch *launch, GArray *findings)
{
    enum { MOST_THREADS = 1024, DEEPEST_BLOCK = 64, TALLEST_GRID = 65535 };
    const guint64 *size = launch->local, threads = size[0] * size[1] * size[2];
    if (threads > MOST_THREADS || size[2] > DEEPEST_BLOCK ||
        MAX(launch->global[1] / size[1], launch->global[2] / size[2]) > TALLEST_GRID)
        findings_add(findings, VERDICT_UNSUPPORTED, 0,
                     "CUDA cannot make this launch. A block has at most %d threads and %d along z, "
                     "and a grid has at most %d blocks along y and along z.",
                     MOST_THREADS, DEEPEST_BLOCK, TALLEST_GRID);
    else if (signature->largest_group && threads > signature->largest_group)
        finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                    "the __launch_bounds__ of '%s' allow %lu threads, but it is "
                                    "launched with blocks of %lu",
                                    launch->kernel, signature->largest_group, threads),
                       "Raise the bound, or remove it.");
    else
        return true;
    return false;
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
        advise_signature(misfit, signature->is_cuda, plan, launch);
    const guint before = findings->len;
    const bool is_right = !misfit && check_resources(signature, launch, findings) &&
                          (!signature->is_cuda || check_block(signature, launch, findings));
    reword_findings(signature->is_cuda ? CUDA_LANGUAGE : OPENCL_LANGUAGE, findings, before);
    return is_right;
}

void signature_report_missing(const char *const *kernels, bool is_cuda, const Plan *plan,
                              const PlanLaunch *launch, GArray *findings)
{
    g_autofree char *names = g_strjoinv(" ", (char **)kernels);
    advise_signature(
        findings_add(findings, VERDICT_BUILD_ERROR, 0, "there is no kernel named '%s'%s%s%s",
                     launch->kernel, *names ? "; the file has: " : "", names,
                     is_cuda ? ". A template counts only once it is instantiated." : ""),
        is_cuda, plan, launch);
}

static size_t default_group_size(const PlanLaunch *launch, size_t largest)
{
    while (launch->global[0] % largest != 0)
        largest--;
    return largest;
}

void signature_group_size(const size_t required_group[3], const PlanLaunch *launch, size_t local[3])
{
    for (guint i = 0; i < 3; i++)
        local[i] = required_group[0] ? required_group[i] : launch->local[0] ? launch->local[i] : 1;
    if (!required_group[0] && !launch->local[0])
        local[0] = default_group_size(launch, DEFAULT_GROUP_SIZE);
}

guint signature_arrange_for_cuda(Plan *plan, PlanLaunch *launch, guint64 largest_group)
{
    guint count = 0;
    for (guint i = 0; i < launch->arg_count; i++) {
        PlanArg *args = &g_array_index(plan->args, PlanArg, launch->first_arg);
        const PlanArg arg = args[i];
        if (arg.kind == ARG_LOCAL)
            continue;
        args[i] = args[count];
        args[count++] = arg;
    }
    if (!launch->local[0]) {
        launch->local[0] = default_group_size(
            launch, largest_group ? MIN(largest_group, DEFAULT_GROUP_SIZE) : DEFAULT_GROUP_SIZE);
        launch->local[1] = launch->local[2] = 1;
    }
    return count;
}
