// The server's loop: forks a child for each session, and sees that none outlives it.
#include "base/files.h"
#include "run/server/confine.h"
#include "run/server/service.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCH_GPUQUIZ, WATCH_SIGNALS, WATCH_FIRST_CHILD };

static char *child_folder(const Service *service, pid_t pid)
{
    return g_strdup_printf("%s/%d", service->scratch, pid);
}

static bool receive_channels(int channels[CHANNEL_COUNT])
{
    union {
        char space[CMSG_SPACE(CHANNEL_COUNT * sizeof(int))];
        struct cmsghdr header;
    } control;
    char byte;
    struct iovec payload = {&byte, 1};
    struct msghdr message = {.msg_iov = &payload,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (recvmsg(STDIN_FILENO, &message, 0) != 1 || (message.msg_flags & MSG_CTRUNC))
        return false;
    memcpy(channels, CMSG_DATA(&control.header), CHANNEL_COUNT * sizeof(int));
    return true;
}

G_NORETURN static void become_child(const Service *service, const int channels[CHANNEL_COUNT])
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(channels[CHANNEL_TALK], STDIN_FILENO);
    dup2(channels[CHANNEL_PRINTED], STDOUT_FILENO);
    dup2(channels[CHANNEL_PRINTED], STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    // LLVM's handlers would step over a fault, or hide its kind.
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGXFSZ};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        signal(faults[i], SIG_DFL);
    g_autofree char *folder = child_folder(service, getpid());
    if (mkdir(folder, 0700) == 0 && chdir(folder) == 0 && mkdir("cache", 0700) == 0) {
        confine_for_building(&service->needs);
        converse(service, STDIN_FILENO);
    }
    _exit(0);
}

static bool start_child(const Service *service, GArray *watched, GArray *pids)
{
    int channels[CHANNEL_COUNT];
    if (!receive_channels(channels))
        return false;
    const pid_t pid = fork();
    if (pid == 0)
        become_child(service, channels);
    close(channels[CHANNEL_TALK]);
    close(channels[CHANNEL_PRINTED]);
    const struct pollfd life = {channels[CHANNEL_LIFE], POLLIN, 0};
    if (pid < 0) {
        close(life.fd);
        return true;
    }
    setpgid(pid, pid);
    send(life.fd, &pid, sizeof pid, MSG_NOSIGNAL);
    g_array_append_val(watched, life);
    g_array_append_val(pids, pid);
    return true;
}

static void end_child(const Service *service, GArray *watched, GArray *pids, guint index)
{
    const pid_t pid = g_array_index(pids, pid_t, index);
    const int life = g_array_index(watched, struct pollfd, WATCH_FIRST_CHILD + index).fd;
    int status = -1;
    kill(-pid, SIGKILL);
    waitpid(pid, &status, 0);
    while (waitpid(-pid, NULL, 0) > 0) // a linker that it had started
        continue;
    g_autofree char *folder = child_folder(service, pid);
    folder_remove(folder);
    send(life, &status, sizeof status, MSG_NOSIGNAL);
    close(life);
    g_array_remove_index_fast(pids, index);
    g_array_remove_index_fast(watched, WATCH_FIRST_CHILD + index);
}

void serve(const Service *service)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t ending;
    sigemptyset(&ending);
    sigaddset(&ending, SIGTERM);
    sigprocmask(SIG_BLOCK, &ending, NULL);
    const struct pollfd fixed[] = {{STDIN_FILENO, POLLIN, 0},
                                   {signalfd(-1, &ending, 0), POLLIN, 0}};
    g_autoptr(GArray) watched = g_array_new(FALSE, FALSE, sizeof(struct pollfd));
    g_autoptr(GArray) pids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_array_append_vals(watched, fixed, G_N_ELEMENTS(fixed));
    for (bool serving = true; serving;) {
        struct pollfd *polled = &g_array_index(watched, struct pollfd, 0);
        if (poll(polled, watched->len, -1) < 0)
            continue;
        for (guint i = pids->len; i-- > 0;)
            if (polled[WATCH_FIRST_CHILD + i].revents)
                end_child(service, watched, pids, i);
        serving = !polled[WATCH_SIGNALS].revents &&
                  (!polled[WATCH_GPUQUIZ].revents || start_child(service, watched, pids));
    }
    while (pids->len > 0)
        end_child(service, watched, pids, 0);
}
