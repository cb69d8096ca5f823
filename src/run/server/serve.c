// The server's loop. It accepts commands, forks a child for each of their sessions, and sees that
// no child outlives its session. It never waits for one child, since others may be ready to start.
#include "base/files.h"
#include "base/paths.h"
#include "run/server/service.h"
#include "run/warm.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 500 };

typedef struct {
    pid_t pid;
    int life;
    bool is_killed;
} Child;

typedef struct {
    const Service *service;
    int listener; // -1 for a server that ends with its one command
    int signals;
    GArray *commands; // a socket for each
    GArray *children; // Child
    gint64 last_used;
    bool must_end;
} Loop;

static int signal_pipe[2];

static void forward_signal(int number)
{
    const int saved = errno; // NOLINT(bugprone-signal-handler): POSIX allows errno here
    const guint8 byte = (guint8)number;
    if (write(signal_pipe[1], &byte, 1) < 0)
        errno = saved;
}

// Returns a pipe that gives each signal's number. A signalfd would miss those that go to another
// thread, and PoCL 7 starts one.
static int catch_signals(void)
{
    if (pipe2(signal_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
        _exit(1);
    signal(SIGCHLD, forward_signal);
    signal(SIGTERM, forward_signal);
    return signal_pipe[0];
}

static bool has_input(int fd)
{
    return poll(&(struct pollfd){fd, POLLIN, 0}, 1, 0) > 0;
}

// Temporary files get cleaned away, and a new server may then have made the same folder.
static bool has_its_folder(const Loop *loop)
{
    return path_is_same("..", loop->service->scratch);
}

static void add_command(Loop *loop, int socket)
{
    send(socket, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT); // says that the server is ready
    g_array_append_val(loop->commands, socket);
}

static void accept_command(Loop *loop)
{
    const int socket = accept(loop->listener, NULL, NULL);
    if (socket >= 0 && peer_is_same_user(socket))
        add_command(loop, socket);
    else
        close(socket);
}

// False when the command has gone, or must find another server.
static bool start_child(Loop *loop, int command)
{
    int channels[CHANNEL_COUNT];
    if (!has_its_folder(loop) || !channels_receive(command, channels))
        return false;
    const Child child = {fork(), channels[CHANNEL_LIFE]};
    if (child.pid == 0)
        child_run(loop->service, channels);
    close(channels[CHANNEL_TALK]);
    close(channels[CHANNEL_PRINTED]);
    if (child.pid < 0) {
        close(child.life);
        return true;
    }
    setpgid(child.pid, child.pid);
    send(child.life, &child.pid, sizeof child.pid, MSG_NOSIGNAL);
    g_array_append_val(loop->children, child);
    loop->last_used = g_get_monotonic_time();
    return true;
}

// Kills the child, and forgets it once it has died.
static void end_child(Loop *loop, guint index, int wait_options)
{
    Child *child = &g_array_index(loop->children, Child, index);
    int status = -1;
    kill(-child->pid, SIGKILL);
    child->is_killed = true;
    if (waitpid(child->pid, &status, wait_options) == 0)
        return;
    while (waitpid(-child->pid, NULL, 0) > 0) // a linker that it had started
        continue;
    g_autofree char *folder = child_folder(child->pid);
    folder_remove(folder);
    send(child->life, &status, sizeof status, MSG_NOSIGNAL);
    close(child->life);
    g_array_remove_index_fast(loop->children, index);
}

static void watch(GArray *watched, int fd)
{
    const struct pollfd entry = {fd, POLLIN, 0};
    g_array_append_val(watched, entry);
}

static void handle_events(Loop *loop)
{
    g_autoptr(GArray) watched = g_array_new(FALSE, FALSE, sizeof(struct pollfd));
    watch(watched, loop->signals);
    watch(watched, loop->listener);
    for (guint i = 0; i < loop->commands->len; i++)
        watch(watched, g_array_index(loop->commands, int, i));
    for (guint i = 0; i < loop->children->len; i++) {
        const Child *child = &g_array_index(loop->children, Child, i);
        watch(watched, child->is_killed ? -1 : child->life);
    }
    struct pollfd *fixed = &g_array_index(watched, struct pollfd, 0);
    const struct pollfd *commands = fixed + 2, *children = commands + loop->commands->len;
    poll(fixed, watched->len, loop->commands->len ? -1 : TICK_MILLISECONDS);
    for (guint8 number = 0; fixed[0].revents && read(loop->signals, &number, 1) == 1;)
        loop->must_end |= number == SIGTERM;
    for (guint i = loop->children->len; i-- > 0;)
        if (children[i].revents || g_array_index(loop->children, Child, i).is_killed)
            end_child(loop, i, WNOHANG);
    for (guint i = loop->commands->len; i-- > 0;) {
        if (commands[i].revents && !start_child(loop, commands[i].fd)) {
            close(commands[i].fd);
            g_array_remove_index_fast(loop->commands, i);
        }
    }
    if (fixed[1].revents)
        accept_command(loop);
}

static bool is_unwanted(const Loop *loop)
{
    const Service *service = loop->service;
    if (loop->commands->len > 0 || loop->children->len > 0)
        return false;
    return g_get_monotonic_time() - loop->last_used >= service->idle_seconds * G_TIME_SPAN_SECOND ||
           access("../" WARM_SOCKET, F_OK) != 0 ||
           !path_is_same("/proc/self/exe", service->program);
}

// False when a command has just connected, and must be served first.
static bool remove_folder(const Loop *loop)
{
    if (loop->listener < 0) {
        folder_remove(loop->service->scratch);
        return true;
    }
    if (!has_its_folder(loop))
        return true;
    const int lock = warm_lock(loop->service->scratch);
    const bool is_wanted = !loop->must_end && has_input(loop->listener);
    if (!is_wanted && has_its_folder(loop))
        warm_remove(loop->service->scratch);
    close(lock);
    return !is_wanted;
}

void serve(const Service *service)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(Child));
    Loop loop = {service,         service->idle_seconds ? STDIN_FILENO : -1,
                 catch_signals(), commands,
                 children,        g_get_monotonic_time()};
    if (loop.listener < 0)
        add_command(&loop, STDIN_FILENO);
    do {
        handle_events(&loop);
        while (loop.must_end && children->len > 0)
            end_child(&loop, 0, 0);
    } while (!((loop.must_end || is_unwanted(&loop)) && remove_folder(&loop)));
}
