#include "run/server.h"

#include "base/files.h"
#include "base/install.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

struct Server {
    DriverKind kind;
    char *library;
    bool warm;
    gint is_ready;
    GPid pid; // 0 while it is not running
    int socket;
    char *scratch;
};

// One lock for all servers, so that a signal finds none half started.
static GMutex lock;
static GSList *running;
static void (*farewell_hook)(void);

Server *server_new(DriverKind kind, const char *library, bool warm)
{
    Server *server = g_new0(Server, 1);
    server->kind = kind;
    server->library = g_strdup(library);
    server->warm = warm;
    return server;
}

// A worker gets only what drivers need: a CI job's environment is full of secrets.
static GStrv worker_environment(void)
{
    static const char *const prefixes[] = {
        "PATH=", "LD_LIBRARY_PATH=", "CUDA_VISIBLE_DEVICES=", "ROCR_", "HSA_", "RUSTICL_", "ASAN_",
        "UBSAN_"};
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    g_auto(GStrv) all = g_get_environ();
    for (char **entry = all; *entry; entry++)
        for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
            if (g_str_has_prefix(*entry, prefixes[i]))
                g_strv_builder_add(kept, *entry);
    // PoCL's library of built-ins fills a large heap, which huge pages make quick to fork.
    g_strv_builder_add(kept, "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
    return g_strv_builder_end(kept);
}

static void stop(Server *server)
{
    if (server->pid) {
        kill(-server->pid, SIGTERM);
        kill(server->pid, SIGTERM);
        close(server->socket);
        waitpid(server->pid, NULL, 0);
        running = g_slist_remove(running, server);
        server->pid = 0;
    }
    if (server->scratch)
        folder_remove(server->scratch);
    g_clear_pointer(&server->scratch, g_free);
}

static bool start(Server *server, GError **error)
{
    if (server->pid)
        return true;
    server->scratch = g_dir_make_tmp("gpuquiz-XXXXXX", error);
    int ends[2];
    if (!server->scratch)
        return false;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(error, FAILURE_MACHINE, "socketpair: %s", g_strerror(errno));
    g_autofree char *worker = install_helper("gpuquiz-worker");
    g_autofree char *scratch = g_canonicalize_filename(server->scratch, NULL);
    g_auto(GStrv) environment = worker_environment();
    const char kind[] = {(char)('0' + server->kind), '\0'};
    const char *const argv[] = {worker,          kind, server->warm ? "warm" : "cold", scratch,
                                server->library, NULL};
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                              G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, argv, (const char *const *)environment, flags, NULL, NULL, ends[1], -1, -1, NULL,
        NULL, 0, &server->pid, NULL, NULL, NULL, error);
    close(ends[1]);
    server->socket = ends[0];
    if (started) {
        running = g_slist_prepend(running, server);
    } else {
        close(ends[0]);
        stop(server);
    }
    return started;
}

void server_start(Server *server)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    start(server, NULL);
}

static bool send_channels(const Server *server, const int channels[CHANNEL_COUNT])
{
    union {
        char space[CMSG_SPACE(CHANNEL_COUNT * sizeof(int))];
        struct cmsghdr header;
    } control = {{0}};
    char byte = 0;
    struct iovec payload = {&byte, 1};
    const struct msghdr message = {.msg_iov = &payload,
                                   .msg_iovlen = 1,
                                   .msg_control = &control,
                                   .msg_controllen = sizeof control};
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    control.header.cmsg_len = CMSG_LEN(CHANNEL_COUNT * sizeof(int));
    memcpy(CMSG_DATA(&control.header), channels, CHANNEL_COUNT * sizeof(int));
    return sendmsg(server->socket, &message, MSG_NOSIGNAL) == 1;
}

bool server_fork(Server *server, const int channels[CHANNEL_COUNT], GError **error)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (server->pid && send_channels(server, channels))
        return true;
    stop(server); // it may have been killed since its last session
    return start(server, error) &&
           (send_channels(server, channels) ||
            fail(error, FAILURE_MACHINE, "the worker stopped as it started"));
}

void server_mark_ready(Server *server)
{
    g_atomic_int_set(&server->is_ready, true);
}

bool server_is_ready(Server *server)
{
    return g_atomic_int_get(&server->is_ready);
}

void server_free(Server *server)
{
    if (!server)
        return;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    stop(server);
    g_free(server->library);
    g_free(server);
}

static gpointer await_signal(gpointer signals)
{
    int number = 0;
    sigwait(signals, &number);
    void (*const farewell)(void) = g_atomic_pointer_get(&farewell_hook);
    if (farewell)
        farewell();
    files_stop_writing();
    g_mutex_lock(&lock); // for good: no other thread may start a server now
    while (running)
        stop(running->data);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    raise(number);
    return NULL;
}

void servers_stop_on_signals(void)
{
    static sigset_t signals;
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction inherited;
        sigaction(numbers[i], NULL, &inherited);
        if (numbers[i] != SIGHUP || inherited.sa_handler != SIG_IGN) // as nohup leaves it
            sigaddset(&signals, numbers[i]);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    g_thread_unref(g_thread_new("signals", await_signal, &signals));
}

void servers_set_farewell(void (*farewell)(void))
{
    g_atomic_pointer_set(&farewell_hook, farewell);
}

const char *confinement_missing(void)
{
    const guint ask_version = 1;
    // Before version 2, Landlock forbids the renames that PoCL's compiler needs.
    if (syscall(SYS_landlock_create_ruleset, NULL, 0, ask_version) < 2)
        return "this kernel lacks Landlock (it needs Linux 5.19 or later, with landlock among "
               "its security modules and allowed by any container)";
    if (prctl(PR_GET_SECCOMP) < 0)
        return "this kernel lacks seccomp";
    return NULL;
}
