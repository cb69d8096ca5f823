#include "study/desk.h"

#include "study/progress.h"
#include "study/starters.h"

Desk *desk_open(const Judge *judge, const Work *work, Exercise *exercise, const char *file,
                GError **error)
{
    g_autoptr(Desk) desk = g_new(Desk, 1);
    *desk = (Desk){work, exercise, file ? g_strdup(file) : work_kernel_path(work, exercise->id)};
    if (!file && !work_lay_out(work, exercise, error))
        return NULL;
    judge_warm_up(judge);
    desk->key = answer_key_new(judge, exercise, error);
    if (desk->key)
        desk->key->builds_ahead = true;
    return desk->key ? g_steal_pointer(&desk) : NULL;
}

void desk_free(Desk *desk)
{
    g_atomic_int_set(&desk->is_closing, true);
    if (desk->helper)
        g_thread_join(desk->helper);
    answer_key_free(desk->key);
    exercise_free(desk->exercise);
    g_free(desk->path);
    g_free(desk);
}

// Whatever fails here fails again in a check, which says so.
void desk_warm_up(Desk *desk)
{
    g_autoptr(GArray) findings = findings_new();
    const Device *device = judge_device_for(desk->key->judge, desk->exercise, findings);
    for (guint i = 0; device && i < desk->key->cases->len; i++)
        if (g_atomic_int_get(&desk->is_closing) ||
            !answer_key_case(desk->key, i, device, findings, NULL))
            break;
    answer_key_rest(desk->key);
}

static gpointer warm_up(gpointer desk)
{
    desk_warm_up(desk);
    return NULL;
}

void desk_warm_up_aside(Desk *desk)
{
    if (!desk->helper)
        desk->helper = g_thread_new("key", warm_up, desk);
}

bool desk_record(const Desk *desk, const Result *result, GError **error)
{
    return !work_owns_kernel(desk->work, result->id, desk->path) ||
           work_record_verdict(desk->work, result->id, result->verdict, error);
}
