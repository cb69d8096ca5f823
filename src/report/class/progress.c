#include "report/class/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, BAR_INTERVAL = G_USEC_PER_SEC / 10, LINE_INTERVAL = 15 * G_USEC_PER_SEC };

static gint is_drawn;

static char *time_left(gint64 elapsed, guint done, guint total)
{
    if (done == 0 || elapsed < G_USEC_PER_SEC)
        return g_strdup("");
    const gint64 seconds = elapsed / done * (total - done) / G_USEC_PER_SEC + 1;
    return g_strdup_printf(", %ld:%02ld left", seconds / 60, seconds % 60);
}

void progress_erase(void)
{
    if (g_atomic_int_exchange(&is_drawn, 0))
        fputs("\r\033[K", stderr);
}

void progress_show(guint done, guint total)
{
    static gint64 started, shown;
    const gint64 now = g_get_monotonic_time();
    const bool has_bar = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    if (done == 0)
        started = shown = now;
    if (done == total) {
        progress_erase();
        return;
    }
    if (now - shown < (has_bar ? BAR_INTERVAL : LINE_INTERVAL) && !(has_bar && done == 0))
        return;
    shown = now;
    g_autofree char *left = time_left(now - started, done, total);
    g_autofree char *bar = g_strnfill((gsize)done * BAR_WIDTH / total, '#');
    if (has_bar)
        fprintf(stderr, "\r[%-*s] %u/%u%s\033[K", BAR_WIDTH, bar, done, total, left);
    else
        fprintf(stderr, "Judged %u of %u%s\n", done, total, left);
    g_atomic_int_set(&is_drawn, has_bar);
}
