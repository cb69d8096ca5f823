#include "study/checker.h"

#include "study/progress.h"
#include "study/starters.h"

Checker *checker_open(const Judge *judge, const Work *work, Exercise *exercise, const char *file,
                      GError **error)
{
    g_autoptr(Checker) checker = g_new(Checker, 1);
    *checker = (Checker){work, exercise, file ? g_strdup(file) : work_kernel_path(work, exercise)};
    if (!file && !work_lay_out(work, exercise, error))
        return NULL;
    judge_warm_up(judge);
    checker->key = answer_key_new(judge, exercise, error);
    if (checker->key)
        checker->key->builds_ahead = true;
    return checker->key ? g_steal_pointer(&checker) : NULL;
}

void checker_free(Checker *checker)
{
    g_atomic_int_set(&checker->is_closing, true);
    if (checker->helper)
        g_thread_join(checker->helper);
    answer_key_free(checker->key);
    exercise_free(checker->exercise);
    g_free(checker->path);
    g_free(checker);
}

// Whatever fails here fails again in a check, which says so.
void checker_warm_up(Checker *checker)
{
    g_autoptr(GArray) findings = findings_new();
    const Device *device = judge_device_for(checker->key->judge, checker->exercise, findings);
    for (guint i = 0; device && i < checker->key->cases->len; i++)
        if (g_atomic_int_get(&checker->is_closing) ||
            !answer_key_case(checker->key, i, device, findings, NULL))
            break;
    answer_key_rest(checker->key);
}

static gpointer warm_up(gpointer checker)
{
    checker_warm_up(checker);
    return NULL;
}

void checker_warm_up_aside(Checker *checker)
{
    if (!checker->helper)
        checker->helper = g_thread_new("key", warm_up, checker);
}

bool checker_record(const Checker *checker, const Result *result, GError **error)
{
    return !work_owns_kernel(checker->work, checker->exercise, checker->path) ||
           work_record_result(checker->work, result, error);
}
