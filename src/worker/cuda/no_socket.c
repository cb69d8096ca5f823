// As it starts, NVIDIA's CUDA driver listens on a socket, through which other processes could share
// its memory, and it gives up if it cannot. A child may open no socket, so the driver gets a
// descriptor on which nothing ever arrives. The sandbox lets the calls that follow do nothing.
#include "worker/cuda/card.h"

#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_pretending;

// The program exports it, so the driver finds it before the C library's.
int socket(int domain, int type, int protocol)
{
    return is_pretending ? eventfd(0, EFD_CLOEXEC)
                         : (int)syscall(SYS_socket, domain, type, protocol);
}

void pretend_sockets(SandboxNeeds *needs)
{
    is_pretending = true;
    static char *ignored;
    needs->ignored_calls = ignored =
        g_strconcat(needs->ignored_calls, " bind listen setsockopt", NULL);
}
