#include "base/parallel.h"

#include <sched.h>

typedef struct {
    ParallelTask task;
    gpointer context;
    guint count;
    gint next;
} Work;

static gpointer take_tasks(gpointer data)
{
    Work *work = data;
    for (guint index; (index = (guint)g_atomic_int_add(&work->next, 1)) < work->count;)
        work->task(index, work->context);
    return NULL;
}

// GLib counts every core of the machine, also where a batch job or taskset allows only a few.
guint parallel_jobs(guint jobs)
{
    cpu_set_t allowed;
    if (jobs)
        return jobs;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (guint)CPU_COUNT(&allowed)
                                                               : g_get_num_processors();
}

void parallel_for(guint count, guint jobs, ParallelTask task, gpointer context)
{
    Work work = {task, context, count, 0};
    const guint wanted = MIN(count, parallel_jobs(jobs));
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < wanted; i++)
        g_ptr_array_add(threads, g_thread_new("job", take_tasks, &work));
    take_tasks(&work);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}
