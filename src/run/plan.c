#include "run/plan.h"

#include <string.h>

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

Type *plan_type(const Plan *plan, guint index)
{
    if (index < plan->buffers->len)
        return &g_array_index(plan->buffers, PlanBuffer, index).type;
    index -= plan->buffers->len;
    return index < plan->args->len ? &g_array_index(plan->args, PlanArg, index).type : NULL;
}

static void repack_value(PlanArg *arg, Abi abi)
{
    g_autoptr(GBytes) given = g_bytes_new(arg->value, type_size(arg->type));
    g_autoptr(GBytes) packed = type_repack(arg->type, abi, given);
    memset(arg->value, 0, sizeof arg->value);
    memcpy(arg->value, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
}

Plan *plan_repack(const Plan *plan, Abi abi)
{
    Plan *copy = plan_new();
    g_array_append_vals(copy->buffers, plan->buffers->data, plan->buffers->len);
    g_array_append_vals(copy->launches, plan->launches->data, plan->launches->len);
    g_array_append_vals(copy->args, plan->args->data, plan->args->len);
    for (guint i = 0; i < plan->starts->len; i++)
        g_ptr_array_add(copy->starts,
                        type_repack(*plan_type(plan, i), abi, plan->starts->pdata[i]));
    for (guint i = 0; i < copy->args->len; i++)
        if (g_array_index(copy->args, PlanArg, i).kind == ARG_VALUE)
            repack_value(&g_array_index(copy->args, PlanArg, i), abi);
    for (guint i = 0; plan_type(copy, i); i++)
        plan_type(copy, i)->abi = (guint8)abi;
    return copy;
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

PlanArg *plan_arg(const Plan *plan, const PlanLaunch *launch, guint index)
{
    return &g_array_index(plan->args, PlanArg, launch->first_arg + index);
}
