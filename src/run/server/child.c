// A new child leaves behind all that it has of its server's, is confined, and serves one session.
#include "run/server/confine.h"
#include "run/server/service.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 65536 };

char *child_folder(pid_t pid)
{
    return g_strdup_printf("../%d", pid);
}

// Before Linux 5.9, closefrom needs /proc, and aborts in a chroot that lacks it.
void close_inherited_descriptors(void)
{
    if (close_range(STDERR_FILENO + 1, ~0U, 0) == 0)
        return;
    const int end = MIN(getdtablesize(), MOST_DESCRIPTORS);
    for (int fd = STDERR_FILENO + 1; fd < end; fd++)
        close(fd);
}

void child_run(const Service *service, const int channels[CHANNEL_COUNT])
{
    // The server's handlers must go, and LLVM's would step over a fault or hide its kind.
    static const int handled[] = {SIGCHLD, SIGTERM, SIGSEGV, SIGBUS,
                                  SIGILL,  SIGTRAP, SIGABRT, SIGXFSZ};
    for (size_t i = 0; i < G_N_ELEMENTS(handled); i++)
        signal(handled[i], SIG_DFL);
    setpgid(0, 0);
    dup2(channels[CHANNEL_TALK], STDIN_FILENO);
    dup2(channels[CHANNEL_PRINTED], STDOUT_FILENO);
    dup2(channels[CHANNEL_PRINTED], STDERR_FILENO);
    close_inherited_descriptors();
    g_autofree char *folder = child_folder(getpid());
    if (mkdir(folder, 0700) == 0 && chdir(folder) == 0) {
        confine_for_building(&service->needs);
        if (mkdir("cache", 0700) == 0)
            converse(service, STDIN_FILENO);
    }
    _exit(0);
}
