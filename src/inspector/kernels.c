#include "inspector/kernels.h"

// 0 when it does not fit, 1 when a pointer's type is odd, and 2 when it fits exactly.
static int fit_of(const Kernel *kernel, Plan *plan, PlanLaunch launch)
{
    g_autoptr(GArray) findings = findings_new();
    RunFacts facts = {0};
    signature_arrange_for_cuda(plan, &launch, kernel->signature.largest_group);
    return signature_check(&kernel->signature, plan, &launch, &facts, findings) *
           (*facts.odd_parameter ? 1 : 2);
}

static const Kernel *best_fit(const GPtrArray *named, Plan *plan, const PlanLaunch *launch,
                              GArray *findings)
{
    const Kernel *best = named->pdata[0], *rival = NULL;
    for (guint i = 1; i < named->len; i++) {
        const Kernel *kernel = named->pdata[i];
        const int fit = fit_of(kernel, plan, *launch), gain = fit - fit_of(best, plan, *launch);
        rival = gain > 0 ? NULL : gain == 0 && fit > 0 ? kernel : rival;
        best = gain > 0 ? kernel : best;
    }
    if (!rival)
        return best;
    finding_advise(findings_add(findings, VERDICT_BUILD_ERROR, 0,
                                "the launch fits both '%s' and '%s'", best->name, rival->name),
                   "Leave one kernel of this name. A template can become a __device__ function "
                   "that the kernel calls.");
    return NULL;
}

const Kernel *kernel_for_launch(const Program *program, Plan *plan, PlanLaunch *launch,
                                RunOutput *output)
{
    const bool is_cuda = program->language->has_blocks;
    // With room from the start, so that even an empty list ends with NULL.
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (guint i = 0; i < program->kernels->len; i++) {
        Kernel *kernel = program->kernels->pdata[i];
        g_ptr_array_add(names, kernel_name(kernel->function));
        if (g_str_equal(names->pdata[i], launch->kernel))
            g_ptr_array_add(named, kernel);
    }
    const Kernel *kernel = named->len ? best_fit(named, plan, launch, output->findings) : NULL;
    if (is_cuda)
        signature_arrange_for_cuda(plan, launch, kernel ? kernel->signature.largest_group : 0);
    if (named->len == 0)
        signature_report_missing((const char *const *)names->pdata, is_cuda, plan, launch,
                                 output->findings);
    return kernel && signature_check(&kernel->signature, plan, launch, &output->facts,
                                     output->findings)
               ? kernel
               : NULL;
}
