// PROGRAM KIND warm|cold SCRATCH [DRIVER], with gpuquiz on standard input.
#include "base/files.h"
#include "run/server/service.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int backend_main(int argc, char **argv, const Backend *backend)
{
    if (argc < 4) {
        fputs("gpuquiz starts this program itself.\n", stderr);
        return EXIT_FAILURE;
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid(); // Ctrl-C is for gpuquiz, which then stops this server in good order
    closefrom(STDERR_FILENO + 1);
    const BackendSettings settings = {(DriverKind)(argv[1][0] - '0'), argv[4], argv[3],
                                      g_str_equal(argv[2], "warm")};
    if (chdir(settings.scratch) != 0)
        return EXIT_FAILURE;
    // Relative, so that they follow each child into its own folder.
    g_setenv("TMPDIR", ".", TRUE);
    g_setenv("HOME", ".", TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    Service service = {backend, .scratch = settings.scratch};
    service.state = backend->start(&settings, &service.needs);
    serve(&service);
    folder_remove(settings.scratch);
    _exit(EXIT_SUCCESS); // drivers are slow to unload
}
