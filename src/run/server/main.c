// PROGRAM KIND warm|cold SCRATCH IDLE_SECONDS [DRIVER]
//
// Standard input is a socket. With IDLE_SECONDS of 0 it leads to the one command to serve.
// Otherwise commands connect to it; see run/warm.h.
#include "run/confinement.h"
#include "run/server/service.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

DriverKind backend_kind(int argc, char **argv)
{
    return argc > 1 ? (DriverKind)g_ascii_strtoull(argv[1], NULL, 10) : DRIVER_OTHER;
}

int backend_main(int argc, char **argv, const Backend *backend)
{
    if (argc < 5) {
        fputs("gpuquiz starts this program itself.\n", stderr);
        return EXIT_FAILURE;
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid(); // the terminal and its Ctrl-C are the command's
    close_inherited_descriptors();
    umask(022);
    const BackendSettings settings = {backend_kind(argc, argv), argv[5],
                                      g_str_equal(argv[2], "warm")};
    Service service = {backend, .program = argv[0], .scratch = argv[3],
                       .idle_seconds = (guint)g_ascii_strtoull(argv[4], NULL, 10)};
    if (chdir(service.scratch) != 0 || mkdir("server", 0700) != 0 || chdir("server") != 0)
        return EXIT_FAILURE;
    if (confinement_available() == CONFINEMENT_SEPARATE_USER)
        chmod(service.scratch, 0711);
    // Relative, so that they follow each child into its own folder.
    g_setenv("TMPDIR", ".", TRUE);
    g_setenv("HOME", ".", TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    g_unsetenv("GLIBC_TUNABLES"); // it is for this process, and would slow a linker down
    service.state = backend->start(&settings, &service.needs);
    serve(&service);
    _exit(EXIT_SUCCESS); // drivers are slow to unload
}
