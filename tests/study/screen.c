#include "screen.h"

#include "support/harness.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

// Only a failing test waits this long.
#define PATIENCE (120 * G_TIME_SPAN_SECOND)

static void take_terminal(gpointer unused G_GNUC_UNUSED)
{
    setsid();
    ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    signal(SIGXFSZ, SIG_IGN); // so that a limit on file size acts as a full disk
}

void screen_resize(const Screen *screen, guint columns, guint rows)
{
    const struct winsize size = {.ws_row = (guint16)rows, .ws_col = (guint16)columns};
    ioctl(screen->near, TIOCSWINSZ, &size);
}

Screen *screen_start(guint columns, guint rows, const char *arguments)
{
    Screen *screen = g_new0(Screen, 1);
    screen->raw = g_string_new(NULL);
    screen->near = open("/dev/ptmx", O_RDWR | O_NOCTTY | O_CLOEXEC);
    g_assert_cmpint(unlockpt(screen->near), ==, 0);
    screen->far = open(ptsname(screen->near), O_RDWR | O_NOCTTY | O_CLOEXEC);
    screen_resize(screen, columns, rows);
    g_autofree char *line = g_strconcat("gpuquiz ", arguments, NULL);
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(line, NULL, &words, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "env");
    char **word = words + 1;
    for (; *word && strchr(*word, '='); word++)
        g_strv_builder_add(builder, *word);
    g_strv_builder_add(builder, gpuquiz_path());
    g_strv_builder_addv(builder, (const char **)word);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_assert_true(g_spawn_async_with_fds(
        NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, take_terminal, NULL,
        &screen->pid, screen->far, screen->far, screen->far, NULL));
    return screen;
}

void screen_type(const Screen *screen, const char *keys)
{
    g_assert_cmpint(write(screen->near, keys, strlen(keys)), ==, (gssize)strlen(keys));
}

static bool read_more(const Screen *screen, int milliseconds)
{
    struct pollfd output = {screen->near, POLLIN, 0};
    char block[4096];
    const ssize_t size =
        poll(&output, 1, milliseconds) > 0 ? read(screen->near, block, sizeof block) : 0;
    g_string_append_len(screen->raw, block, MAX(size, 0));
    return size > 0;
}

static char *replace_all(const char *text, const char *pattern, const char *with)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, with, 0, NULL);
}

char *screen_text(const Screen *screen)
{
    return replace_all(screen->raw->str, "\033\\[[0-9;?]*[A-Za-z]|\r", "");
}

static bool has_ended(const Screen *screen)
{
    siginfo_t info = {0};
    waitid(P_PID, (id_t)screen->pid, &info, WEXITED | WNOHANG | WNOWAIT);
    return !screen->pid || info.si_pid != 0;
}

void screen_expect_at(Screen *screen, const char *text, const char *place)
{
    const gint64 deadline = g_get_monotonic_time() + PATIENCE;
    for (bool may_come = true; !g_test_failed();) {
        g_autofree char *plain = screen_text(screen), *flat = replace_all(plain, "[ \n]+", " ");
        const char *found = strstr(flat + screen->passed, text);
        if (found) {
            screen->passed = (gsize)(found - flat) + strlen(text);
            return;
        }
        if (!may_come) {
            g_printerr("%s: \"%s\" never came after:\n%s\n", place, text, plain);
            g_test_fail();
            return;
        }
        const bool was_over = has_ended(screen);
        while (!read_more(screen, 100) && may_come)
            may_come = !was_over && !has_ended(screen) && g_get_monotonic_time() < deadline;
        while (read_more(screen, 0))
            continue;
    }
}

int screen_finish(Screen *screen)
{
    const gint64 deadline = g_get_monotonic_time() + (g_test_failed() ? 0 : PATIENCE);
    while (!has_ended(screen) && g_get_monotonic_time() < deadline)
        read_more(screen, 10);
    if (!has_ended(screen))
        kill(screen->pid, SIGKILL);
    int status = 0;
    waitpid(screen->pid, &status, 0);
    screen->pid = 0;
    while (read_more(screen, 20))
        continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool screen_is_sane(const Screen *screen)
{
    struct termios settings;
    const tcflag_t usual = ICANON | ECHO | ISIG;
    return tcgetattr(screen->far, &settings) == 0 && (settings.c_lflag & usual) == usual &&
           settings.c_iflag & ICRNL && settings.c_cc[VQUIT] != _POSIX_VDISABLE;
}

void screen_free(Screen *screen)
{
    if (screen->pid) {
        kill(screen->pid, SIGTERM);
        screen_finish(screen);
    }
    close(screen->near);
    close(screen->far);
    g_string_free(screen->raw, TRUE);
    g_free(screen);
}
