#include "core/processes.h"

#include <glib/gstdio.h>
#include <string.h>

void use_own_servers(const char *idle_seconds)
{
    g_autofree char *folder = g_canonicalize_filename("temporary", NULL);
    g_mkdir(folder, 0700);
    g_setenv("TMPDIR", folder, TRUE);
    g_setenv("GPUQUIZ_KEEP_WARM", idle_seconds, TRUE);
}

// A worker's command line names its scratch folder. /proc lists processes in order.
GArray *find_workers(void)
{
    GArray *pids = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    const char *scratch = g_getenv("TMPDIR");
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", name, "cmdline", NULL), *line = NULL;
        const int pid = (int)g_ascii_strtoll(name, NULL, 10);
        gsize size = 0;
        if (pid > 0 && g_file_get_contents(path, &line, &size, NULL) &&
            memmem(line, size, scratch, strlen(scratch)))
            g_array_append_val(pids, pid);
    }
    return pids;
}

guint count_workers(void)
{
    g_autoptr(GArray) pids = find_workers();
    return pids->len;
}

void await_workers(guint count)
{
    for (int wait = 0; wait < 3000 && count_workers() != count; wait++)
        g_usleep(10000);
    g_assert_cmpuint(count_workers(), ==, count);
}

void assert_nothing_is_left(void)
{
    g_assert_cmpuint(count_workers(), ==, 0);
    g_autoptr(GDir) scratch = g_dir_open(g_getenv("TMPDIR"), 0, NULL);
    g_assert_null(g_dir_read_name(scratch));
}
