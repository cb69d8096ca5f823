#include "run/server.h"

#include "base/files.h"
#include "base/install.h"
#include "run/tools.h"
#include "run/warm.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Server {
    DriverKind kind;
    ServerMode mode;
    char *program, *library;
    GStrv environment;
    int socket; // -1 while there is no connection
    // Only for a server that ends with this command.
    GPid pid;
    char *scratch;
};

// One lock for all servers, so that a signal finds none half started.
static GMutex lock;
static GSList *running;

Server *server_new(DriverKind kind, const char *library, ServerMode mode)
{
    Server *server = g_new(Server, 1);
    char *program =
        install_helper(kind == DRIVER_INSPECTOR ? "gpuquiz-inspector" : "gpuquiz-worker");
    *server = (Server){kind, mode, program, g_strdup(library), tools_environment(), .socket = -1};
    return server;
}

static void stop(Server *server)
{
    if (server->socket >= 0)
        close(server->socket);
    server->socket = -1;
    if (server->pid) {
        kill(-server->pid, SIGTERM);
        kill(server->pid, SIGTERM);
        waitpid(server->pid, NULL, 0);
        running = g_slist_remove(running, server);
        server->pid = 0;
    }
    if (server->scratch)
        folder_remove(server->scratch);
    g_clear_pointer(&server->scratch, g_free);
}

// Closes `input`, the socket that the server reads. Without `pid`, the server is not our child.
static bool spawn(const Server *server, const char *scratch, guint idle_seconds, int input,
                  GPid *pid, GError **error)
{
    g_autofree char *kind = g_strdup_printf("%d", server->kind),
                    *idle = g_strdup_printf("%u", idle_seconds);
    const char *const argv[] = {
        server->program, kind, server->mode == SERVER_COLD ? "cold" : "warm", scratch, idle,
        server->library, NULL};
    const GSpawnFlags flags = (pid ? G_SPAWN_DO_NOT_REAP_CHILD : 0) | G_SPAWN_STDOUT_TO_DEV_NULL |
                              G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, argv, (const char *const *)server->environment, flags, NULL, NULL, input, -1, -1,
        NULL, NULL, 0, pid, NULL, NULL, NULL, error);
    close(input);
    return started;
}

static bool connect_to_shared(Server *server)
{
    const guint seconds = server->mode == SERVER_SHARED ? warm_seconds() : 0;
    g_autofree char *folder =
        seconds ? warm_folder(server->program, server->kind, server->library) : NULL;
    const int folder_lock = folder ? warm_lock(folder) : -1;
    if (folder_lock < 0)
        return false;
    server->socket = warm_connect(folder);
    if (server->socket < 0) {
        const int listener = warm_listen(folder);
        if (listener >= 0 && spawn(server, folder, seconds, listener, NULL, NULL))
            server->socket = warm_connect(folder);
    }
    if (server->socket < 0)
        warm_remove(folder);
    close(folder_lock);
    return server->socket >= 0;
}

static bool start_private(Server *server, GError **error)
{
    g_autofree char *scratch = g_dir_make_tmp("gpuquiz-XXXXXX", error);
    if (!scratch)
        return false;
    server->scratch = g_canonicalize_filename(scratch, NULL);
    int ends[2] = {-1, -1};
    const bool started = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0
                             ? spawn(server, server->scratch, 0, ends[1], &server->pid, error)
                             : fail(error, FAILURE_MACHINE, "socketpair: %s", g_strerror(errno));
    server->socket = ends[0];
    if (started)
        running = g_slist_prepend(running, server);
    else
        stop(server);
    return started;
}

static bool start(Server *server, GError **error)
{
    return server->socket >= 0 || connect_to_shared(server) || start_private(server, error);
}

void server_start(Server *server)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    start(server, NULL);
}

bool server_is_ready(Server *server)
{
    // A server sends one byte when it is ready, and nothing ever reads that.
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    return poll(&(struct pollfd){server->socket, POLLIN, 0}, 1, 0) > 0;
}

bool server_fork(Server *server, const int channels[CHANNEL_COUNT], GError **error)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (server->socket >= 0 && channels_send(server->socket, channels))
        return true;
    stop(server); // it may have been killed since its last session
    return start(server, error) &&
           (channels_send(server->socket, channels) ||
            fail(error, FAILURE_MACHINE, "the worker stopped as it started"));
}

void server_free(Server *server)
{
    if (!server)
        return;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    stop(server);
    g_strfreev(server->environment);
    g_free(server->program);
    g_free(server->library);
    g_free(server);
}

void servers_stop_all(void)
{
    g_mutex_lock(&lock); // for good: no other thread may start a server now
    while (running)
        stop(running->data);
}
