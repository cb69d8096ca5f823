#include "run/plan.h"

GPtrArray *bytes_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
}

Plan *plan_new(void)
{
    Plan *plan = g_new(Plan, 1);
    plan->buffers = g_array_new(FALSE, TRUE, sizeof(PlanBuffer));
    plan->starts = bytes_list_new();
    plan->launches = g_array_new(FALSE, TRUE, sizeof(PlanLaunch));
    plan->args = g_array_new(FALSE, TRUE, sizeof(PlanArg));
    return plan;
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    g_array_unref(plan->buffers);
    g_ptr_array_unref(plan->starts);
    g_array_unref(plan->launches);
    g_array_unref(plan->args);
    g_free(plan);
}

const PlanBuffer *plan_buffer(const Plan *plan, guint index)
{
    return &g_array_index(plan->buffers, PlanBuffer, index);
}

size_t plan_buffer_size(const PlanBuffer *buffer)
{
    return buffer->count * type_size(buffer->type);
}

size_t plan_buffer_cells(const PlanBuffer *buffer)
{
    return buffer->count * buffer->type.lanes;
}

guint64 plan_work_items(const Plan *plan)
{
    guint64 items = 0;
    for (guint i = 0; i < plan->launches->len; i++) {
        const PlanLaunch *launch = &g_array_index(plan->launches, PlanLaunch, i);
        items += launch->global[0] * launch->global[1] * launch->global[2];
    }
    return items;
}
